// Who holds each seat, and what the host can do about it.

import { text as game } from "../../text/en/game.js";
import { text } from "../../text/en/room.js";
import { pawnSprite } from "../board/sprites.js";
import { fill, h, refill } from "../dom.js";
import { seatNote } from "../game/roster.js";
import { colorsOf, isClosed, seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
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
  const { dialog, body } = openDialog(text.seatTitle(color));
  /** @type {(label: string, action: string, bot?: string) => HTMLElement} */
  const change = (label, action, bot) =>
    button(label, async () => {
      await session.call("seat", { color, action, bot });
      dialog.close();
    });
  async function newLink() {
    const { token } = await session.call("link", { color });
    fill(body, h("p", {}, text.seatLinkHelp), invitation(`${session.id}/${token}`));
    body.focus();
  }
  fill(
    body,
    seat?.kind === "human" && seat.bot && change(text.giveBack, "human"),
    seat?.kind === "human" && button(text.newLink, newLink),
    h("h3", {}, text.handToBot),
    h(
      "div",
      { class: "row halves" },
      catalog.bots.map((bot) => change(text.giveTo(bot), "bot", bot)),
    ),
    waiting && seat?.kind !== "open" && change(text.reopen, "open"),
    waiting && colorsOf(room.seats).length > 2 && change(text.remove, "remove"),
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
    const props = { "data-key": color, "aria-label": text.manageSeat(color) };
    if (you.host) return button(text.manage, () => manageSeat(session, catalog, color), props);
    if (!you.colors.includes(color) || !room.seats[color]?.bot) return null;
    return button(text.takeBack, () => session.call("seat", { color, action: "human" }));
  }

  let shown = "";
  session.watch(() => {
    const { room, you } = session.view;
    const state = JSON.stringify([room.seats, room.status, you, session.presence.colors]);
    watchers.textContent = text.watchers(session.presence.watchers);
    if (state === shown) return;
    shown = state;
    const names = seatNames(room.seats);
    const rows = colorsOf(room.seats).map((color) => {
      const note = seatNote(session, color);
      const kind = room.seats[color]?.kind === "open" ? "empty" : note === game.seat.here ? "here" : "";
      const who = h("div", {}, h("bdi", {}, names[color]), h("small", {}, note));
      return h("li", { class: `seat ${kind}`, "data-color": color }, pawnSprite(color), who, control(color));
    });
    refill(list, rows);
  }, signal);
  return h("div", { class: "stack" }, list, watchers);
}
