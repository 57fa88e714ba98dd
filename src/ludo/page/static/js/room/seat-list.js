// Who holds each seat, and what this browser can do about it.

import { pawnSprite } from "../board/sprites.js";
import { h, refill } from "../dom.js";
import { seatNote } from "../game/roster.js";
import { colorInSentence, colorsOf, isClosed, seatNames, takesPart } from "../players.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { t, withWording } from "../wording.js";
import { awaitsReadiness, canSpareASeat, isDrawn, isKept, mayClear, maySeatBot } from "./rights.js";
import { showSeat } from "./seat-sheet.js";

/** @import { Session } from "../game/session.js" */

/**
 * Whether a rematch waits for a player who has not come.
 * @param {Session} session
 * @param {Color} color
 */
export const isMissing = (session, color) =>
  session.view.room.unready.includes(color) && !session.isHere(color);

/**
 * @param {Session} session
 * @param {Color} color
 */
function noteOn(session, color) {
  const { room } = session.view;
  const seat = room.seats[color];
  if (isKept(session.view, color)) return t("room.note.kept");
  if (!awaitsReadiness(room) || seat?.kind !== "human" || seat.bot) return seatNote(session, color);
  if (isMissing(session, color)) return t("room.note.missing");
  return room.unready.includes(color) ? seatNote(session, color) : t("room.note.ready");
}

/**
 * A bot, an open seat or no seat. The last two are asked about, as they cost the player their place.
 * @param {Session} session
 * @param {Color} color
 */
function insteadOf(session, color) {
  const name = seatNames(session.view.room.seats)[color];
  /** @type {(action: string, words?: Parameters<typeof confirmed>[0]) => () => Promise<unknown>} */
  const choose = (action, words) => async () => {
    const seen = session.view.seq;
    if (!words || (await confirmed(words))) await session.call("seat", { color, action, seen });
  };
  const warning = t("room.instead.warning", { name });
  const open = { title: t("room.instead.open.title"), warning, action: t("room.reopen") };
  const remove = { title: t("room.instead.none.title"), warning, action: t("room.remove") };
  return h(
    "div",
    { class: "row halves instead", role: "group", "aria-label": t("room.instead.label", { name }) },
    button(isDrawn(session.view.room) ? t("room.instead.only_bot") : t("room.instead.bot"), choose("bot"), {
      "data-key": `${color}-bot`,
    }),
    !isDrawn(session.view.room) &&
      button(t("room.instead.open"), choose("open", open), { "data-key": `${color}-open` }),
    canSpareASeat(session.view.room) &&
      button(t("room.instead.none"), choose("remove", remove), { "data-key": `${color}-remove` }),
  );
}

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
export function seatList(session, catalog, signal) {
  const list = h("ul", { class: "seats plain-list" });
  const watchers = h("small");
  const renaming = h("div", { class: "row renaming" });

  /** @param {Color} color */
  function renameButton(color) {
    const rename = async () =>
      (await withWording(import("../game/rename.js"), "rename")).showRename(session, color);
    const label = t("table.rename", { color: colorInSentence(color) });
    return button(label, rename, { kind: "quiet", "data-key": color });
  }

  /** @param {Color} color */
  function control(color) {
    const { room, you } = session.view;
    if (isClosed(room) || !takesPart(you)) return null;
    if (you.colors.includes(color) && room.seats[color]?.bot && !session.view.board.resigned.includes(color))
      return button(t("room.take_back"), () => session.call("seat", { color, action: "human" }), {
        "data-key": color,
      });
    if (isMissing(session, color)) return insteadOf(session, color);
    if (!maySeatBot(session, color)) return null;
    const props = { "data-key": color, "aria-label": t(`room.seat.${color}.change`) };
    return button(t("room.manage"), () => showSeat(session, catalog, color), props);
  }

  let shown = "";
  session.watch(() => {
    const { room, you } = session.view;
    const colors = colorsOf(room.seats);
    const offers = colors.map((color) => [
      session.isHere(color),
      maySeatBot(session, color),
      mayClear(session, color),
    ]);
    const state = JSON.stringify([room.seats, room.status, room.unready, you, offers]);
    const count = session.presence?.watchers;
    watchers.textContent = count ? t("room.watchers", { count }) : "";
    if (state === shown) return;
    shown = state;
    const names = seatNames(room.seats);
    const rows = colors.map((color) => {
      const seat = room.seats[color];
      const isHere = !seat?.bot && !you.colors.includes(color) && session.isHere(color);
      const kind = seat?.kind === "open" ? "empty" : isHere ? "here" : "";
      const who = h("div", {}, h("bdi", {}, names[color]), h("small", {}, noteOn(session, color)));
      return h("li", { class: `seat ${kind}`, "data-color": color }, pawnSprite(color), who, control(color));
    });
    refill(list, rows);
    refill(renaming, !isClosed(room) && you.colors.map(renameButton));
  }, signal);
  return h("div", { class: "stack" }, list, renaming, watchers);
}
