// A room before its game starts: who is here, the rules, the invitation.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { showRules } from "../game/tools.js";
import { deleteGame } from "../home/delete-game.js";
import { rulesName } from "../rules/name.js";
import { chipLabel } from "../rules/switch-labels.js";
import { contribute, savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { invitation } from "./invitation.js";
import { joinForm, openSeats } from "./join-form.js";
import { roomOptions } from "./options.js";
import { seatList } from "./seat-list.js";

/** @import { Session } from "../game/session.js" */

/** @type {(title: string, ...children: import("../dom.js").Child[]) => HTMLElement} */
const card = (title, ...children) => h("section", { class: "card stack" }, h("h2", {}, title), children);

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
function rulesCard(session, catalog, signal) {
  const { room } = session.view;
  const unusual = Object.entries(room.switches).filter(
    ([name, value]) => value !== catalog.presets.classic[name],
  );
  const chips = unusual.map(([name, value]) => h("li", {}, chipLabel(name, value)));
  return card(
    rulesName(room.rules),
    chips.length > 0 && h("ul", { class: "chips plain-list row" }, chips),
    button(t("room.read_rules"), () => showRules(session), { icon: "book" }),
    roomOptions(session, signal),
    h("small", {}, t("room.dice_hash"), " ", h("code", {}, savedGame(session.id).hash)),
  );
}

/** @param {View} view */
function greeting({ room, you }) {
  if (room.is_rematch) return t("room.rematch");
  if (you.host) return t("room.hosting");
  if (you.colors.length) return t("room.seated");
  return openSeats(room).length ? t("room.invited") : t("room.full");
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {() => Promise<unknown>} start
 * @param {AbortSignal} signal aborted when the game starts
 */
export function showLobby(root, session, catalog, start, signal) {
  const title = h("h1");
  const state = h("p", { class: "muted", role: "status" });
  const startButton = button(t("room.start"), start, { icon: "play", kind: "primary large" });
  const advice = h("small", {}, t("room.fill_seats"));
  const { you } = session.view;
  const players = card(t("room.who_is_here"), seatList(session, catalog, signal), startButton, advice);
  const form = joinForm(session, catalog, signal);
  // A newcomer's first job is to join; for the host, a second player here is an afterthought.
  if (you.host) players.append(form);
  else players.prepend(form);
  const remove =
    you.host &&
    button(t("common.delete_game.action"), () => deleteGame(session.id), { kind: "quiet danger" });
  const invite = card(t("room.invite"), invitation(session.id));
  const cards = you.host && !session.view.room.is_rematch ? [invite, players] : [players, invite];
  const page = h(
    "div",
    { class: "page lobby" },
    h("div", { class: "lobby-head" }, title, state),
    cards,
    rulesCard(session, catalog, signal),
    remove,
  );
  fill(root, topBar(), page);

  session.watch(() => {
    const { room, you } = session.view;
    const open = openSeats(room).length;
    // A rematch need not wait for a host who has left.
    const mayStart = you.host || (room.is_rematch && you.colors.length > 0);
    const progress = open
      ? t("room.waiting_for", { count: open })
      : mayStart
        ? t("room.ready")
        : t("room.waiting_for_host");
    const watching = !you.host && !you.colors.length && t("room.watching");
    const message = session.connected ? sentences([progress, watching]) : t("table.reconnecting");
    title.textContent = greeting(session.view);
    if (state.textContent !== message) state.textContent = message;
    startButton.hidden = !mayStart;
    startButton.disabled = open > 0;
    advice.hidden = !you.host || !open;
  }, signal);

  // The host, and whoever came by a rematch or a seat link, has not added to these dice by joining.
  // The host does it now and not at the start: someone who can read the secret should not have the last word.
  if ((you.host || you.colors.length) && !savedGame(session.id).contributions.length) {
    guarded(() =>
      contribute(session.view, ({ contribution }) => session.call("contribute", { contribution })),
    )();
  }
}
