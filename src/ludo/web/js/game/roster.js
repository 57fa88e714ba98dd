// The players, with how far each has come.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/game.js";
import { FINISH } from "../board/layout.js";
import { h } from "../dom.js";
import { colorsOf, isClosed, loneColor, namesIn } from "../players.js";
import { emblem } from "../ui/icons.js";

/** @import { Session } from "./session.js" */

/**
 * A word on who holds a seat.
 * @param {Session} session
 * @param {Color} color
 */
export function seatNote({ view, presence }, color) {
  const { room, you } = view;
  const seat = room.seats[color];
  if (seat?.kind === "open") return text.seat.open;
  if (seat?.bot) return seat.kind === "bot" ? common.bot(seat.bot) : text.seat.handedOver;
  if (!room.is_room) return seat?.name || loneColor(view) ? common.colors[color] : text.seat.local;
  if (you.colors.includes(color)) return text.seat.you;
  return presence.colors.includes(color) ? text.seat.here : text.seat.away;
}

/** @param {Session} session */
export function createRoster(session) {
  const list = h("ul", { class: "roster plain-list", "aria-label": text.players });
  for (const color of colorsOf(session.view.room.seats)) {
    const [name, note] = [h("bdi"), h("small")];
    const lanes = h("span", { class: "lanes", role: "img" });
    const item = h("li", { "data-color": color }, h("b", {}, emblem(color), name), note, lanes);
    list.append(item);
    session.watch(() => {
      const { view } = session;
      const steps = [...(view.board.pawns[color] ?? [])].reverse();
      const place = view.board.places.indexOf(color) + 1;
      const seat = view.room.seats[color];
      // The note beside it already says "bot", and a phone has little room.
      name.textContent = seat?.kind === "bot" ? (seat.name ?? common.colors[color]) : namesIn(view)[color];
      // In teams, the first to finish may still lose.
      const finished = view.room.switches.teams === "true" ? text.seat.finished : text.finishedIn(place);
      note.textContent = place ? finished : seatNote(session, color);
      item.classList.toggle("active", view.board.turn === color && !isClosed(view.room));
      lanes.setAttribute(
        "aria-label",
        text.progress(steps.filter((step) => step === FINISH).length, steps.length),
      );
      steps.forEach((step, index) => {
        const lane = /** @type {HTMLElement} */ (lanes.children[index] ?? lanes.appendChild(h("i")));
        lane.style.backgroundSize = `${(100 * step) / FINISH}%`;
      });
    });
  }
  return list;
}
