// Who holds each seat, and what the host can do about it.

import { pawnSprite } from "../board/sprites.js";
import { fill, h, refill } from "../dom.js";
import { seatNote } from "../game/roster.js";
import { botName, colorsOf, isClosed, seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { invitation } from "./invitation.js";

/** @import { Session } from "../game/session.js" */

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {Color} color
 */
function manageSeat(session, catalog, color) {
  const { room } = session.view;
  const seat = room.seats[color];
  const waiting = room.status === "waiting";
  const { dialog, body } = openDialog(t(`room.seat.${color}.title`));
  /** @type {(label: string, action: string, bot?: string) => HTMLElement} */
  const change = (label, action, bot) =>
    button(label, async () => {
      await session.call("seat", { color, action, bot });
      dialog.close();
    });
  async function newLink() {
    const { token } = await session.call("link", { color });
    fill(body, h("p", {}, t("room.seat_link_help")), invitation(`${session.id}/${token}`));
    body.focus();
  }
  fill(
    body,
    seat?.kind === "human" && seat.bot && change(t("room.give_back"), "human"),
    seat?.kind === "human" && button(t("room.new_link"), newLink),
    h("h3", {}, t("room.hand_to_bot")),
    h(
      "div",
      { class: "row halves" },
      catalog.bots.map((bot) => change(botName(bot), "bot", bot)),
    ),
    waiting && seat?.kind !== "open" && change(t("room.reopen"), "open"),
    waiting && colorsOf(room.seats).length > 2 && change(t("room.remove"), "remove"),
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

  /** @param {Color} color */
  function control(color) {
    const { room, you } = session.view;
    if (isClosed(room)) return null;
    const props = { "data-key": color, "aria-label": t(`room.seat.${color}.change`) };
    if (you.host) return button(t("room.manage"), () => manageSeat(session, catalog, color), props);
    if (!you.colors.includes(color) || !room.seats[color]?.bot) return null;
    return button(t("room.take_back"), () => session.call("seat", { color, action: "human" }));
  }

  let shown = "";
  session.watch(() => {
    const { room, you } = session.view;
    const state = JSON.stringify([room.seats, room.status, you, session.presence.colors]);
    const count = session.presence.watchers;
    watchers.textContent = count ? t("room.watchers", { count }) : "";
    if (state === shown) return;
    shown = state;
    const names = seatNames(room.seats);
    const rows = colorsOf(room.seats).map((color) => {
      const seat = room.seats[color];
      const isHere = !seat?.bot && !you.colors.includes(color) && session.presence.colors.includes(color);
      const kind = seat?.kind === "open" ? "empty" : isHere ? "here" : "";
      const who = h("div", {}, h("bdi", {}, names[color]), h("small", {}, seatNote(session, color)));
      return h("li", { class: `seat ${kind}`, "data-color": color }, pawnSprite(color), who, control(color));
    });
    refill(list, rows);
  }, signal);
  return h("div", { class: "stack" }, list, watchers);
}
