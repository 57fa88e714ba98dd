// The table's menu: a plain list of what can be done with the game as a whole.

import { isOnDevice, mayCreate } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { isClosed, isOwnTable, takesPart } from "../players.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t, withWording } from "../wording.js";
import { mayResign, offerToResign } from "./resign.js";

/** @import { Session } from "./session.js" */
/** @typedef {{icon: import("../ui/icons.js").IconName, label: string, help: string, run: () => unknown}} Action */

/** @param {Session} session */
async function rematch(session) {
  location.hash = `#/game/${(await session.call("rematch")).id}`;
}

/**
 * @param {Session} session
 * @returns {Action | false}
 */
function restart(session) {
  const { room, you } = session.view;
  const label = t("menu.restart");
  /** @type {(help: string, run: () => unknown) => Action} */
  const action = (help, run) => ({ icon: "again", label, help, run });
  if (room.club?.round || !takesPart(you)) return false;
  if (isClosed(room)) return action(t("menu.restart.rematch"), () => rematch(session));
  if (isOwnTable(session.view))
    return (
      mayCreate() &&
      action(t("menu.restart.own"), async () =>
        (await withWording(import("./same-seats.js"), "home")).startAgain(room),
      )
    );
  const warning = t("menu.restart.shared");
  return (
    you.host &&
    !room.club &&
    action(warning, async () => {
      if (!(await confirmed({ title: label, warning, action: label }))) return;
      if (!isClosed(session.view.room)) await session.call("end");
      await rematch(session);
    })
  );
}

/**
 * @param {Session} session
 * @returns {Action | false}
 */
function resign(session) {
  const words = { label: t("menu.resign"), help: t("menu.resign.help") };
  return mayResign(session.view).length > 0 && { icon: "flag", ...words, run: () => offerToResign(session) };
}

/**
 * A club's game at one screen has no room's sheet on which to end it.
 * @param {Session} session
 * @returns {Promise<Action | false>}
 */
async function end(session) {
  const { room, you } = session.view;
  if (room.is_room || !you.members_seats.length) return false;
  const { endGame, endingOffer } = await withWording(import("../room/ending.js"), "room");
  const offer = endingOffer(session);
  return offer !== null && { icon: "close", ...offer, run: () => endGame(session) };
}

/**
 * @param {View} view
 * @returns {Action}
 */
function leave({ room, you }) {
  const isAwaited = room.is_room && you.colors.length > 0 && !isClosed(room);
  const kept = isAwaited ? t("menu.leave.shared") : t("menu.leave.saved");
  const help = takesPart(you) ? kept : t("menu.leave.watching");
  return { icon: "leave", label: t("menu.leave"), help, run: () => (location.hash = "#/") };
}

/**
 * @param {Session} session
 * @returns {Action | false}
 */
function transfer(session) {
  const run = async () => (await withWording(import("../room/transfer.js"), "room")).showTransfer(session);
  const words = { label: t("menu.device"), help: t("menu.device.help") };
  return !isOnDevice && takesPart(session.view.you) && { icon: "screen", ...words, run };
}

/** @param {Session} session */
export async function showMenu(session) {
  const [ending] = await Promise.all([end(session), loadStyles("game/menu")]);
  const { dialog, body } = openDialog(t("menu.title"));
  // One guard for all, so that two presses cannot both act.
  const choose = guarded(async (/** @type {Action} */ { run }) => {
    await run();
    dialog.close();
  });
  const actions = [leave(session.view), restart(session), resign(session), ending, transfer(session)].filter(
    (each) => each !== false,
  );
  const items = actions.map((action, index) => {
    const id = `menu-help-${index}`;
    const props = { type: "button", "aria-label": action.label, "aria-describedby": id };
    const words = h("span", {}, h("b", {}, action.label), h("small", { id }, action.help));
    return h("li", {}, h("button", { ...props, onclick: () => choose(action) }, icon(action.icon), words));
  });
  fill(body, h("ul", { class: "game-menu plain-list" }, items));
}
