// The players, with how far each has come.

import { isHome, progressOf } from "../board/steps.js";
import { fill, h } from "../dom.js";
import { ordinal } from "../format.js";
import { botName, colorInSentence, colorName, colorsOf, isClosed, loneColor, namesIn } from "../players.js";
import { avatar } from "../ui/bot-face.js";
import { guarded } from "../ui/notices.js";
import { t, withWording } from "../wording.js";

/** @import { Session } from "./session.js" */

/**
 * A short note on who holds a seat.
 * @param {Session} session
 * @param {Color} color
 */
export function seatNote(session, color) {
  const { view } = session;
  const { room, you } = view;
  const seat = room.seats[color];
  if (seat?.kind === "open") return t("table.seat.open");
  if (view.board.resigned.includes(color)) return t("table.seat.resigned");
  if (seat?.bot) return seat.kind === "bot" ? botName(seat.bot) : t("table.seat.handed_over");
  const isShared = !seat?.name && !loneColor(view) && you.colors.includes(color);
  if (!room.is_room) return isShared ? t("table.seat.local") : colorName(color);
  if (you.colors.includes(color)) return t("table.seat.you");
  return session.isHere(color) ? t("table.seat.here") : t("table.seat.away");
}

/**
 * @param {Session} session
 * @param {Landmarks} landmarks
 */
export function createRoster(session, landmarks) {
  const list = h("ul", { class: "roster plain-list", "aria-label": t("table.players") });
  for (const color of colorsOf(session.view.room.seats)) {
    const [name, note] = [h("bdi"), h("small")];
    const lanes = h("span", { class: "lanes", role: "img" });
    const heading = h("b");
    const item = h("li", { "data-color": color }, heading, note, lanes);
    list.append(item);
    /** @type {Seat["kind"] | undefined} */
    let shownKind;
    session.watch(() => {
      const { view } = session;
      const steps = view.board.pawns[color] ?? [];
      const shares = steps.map((step) => progressOf(step, landmarks)).sort((a, b) => b - a);
      const { places, resigned, phase, winners } = view.board;
      // Once others have resigned, someone is placed who has not finished.
      const mayHaveFinished = phase !== "over" || !resigned.length || winners.includes(color);
      const place = mayHaveFinished ? places.indexOf(color) + 1 : 0;
      const { seats } = view.room;
      name.textContent = namesIn(view)[color];
      if (shownKind !== seats[color]?.kind) fill(heading, avatar(color, seats), name);
      shownKind = seats[color]?.kind;
      // In teams, the first to finish may still lose.
      const { teams, roll_for_partner } = view.room.switches;
      const isHelping = roll_for_partner === "true" && !isClosed(view.room);
      const inTeam = isHelping ? t("table.seat.for_partner") : t("table.seat.finished");
      const finished = teams === "true" ? inTeam : t("table.finished_in", { place: ordinal(place) });
      note.textContent = place ? finished : seatNote(session, color);
      item.classList.toggle("active", view.board.turn === color && !isClosed(view.room));
      lanes.setAttribute(
        "aria-label",
        t("table.progress", {
          count: steps.filter((step) => isHome(step, landmarks)).length,
          pawns: steps.length,
        }),
      );
      shares.forEach((share, index) => {
        const lane = /** @type {HTMLElement} */ (lanes.children[index] ?? lanes.appendChild(h("i")));
        lane.style.backgroundSize = `${100 * share}%`;
      });
    });
  }
  return list;
}

/**
 * A press on a name changes it: in the roster, or on its plate, since a small phone shows no roster.
 * @param {Session} session
 * @param {HTMLElement} table
 */
export function offerRenaming(session, table) {
  for (const color of colorsOf(session.view.room.seats)) {
    const rename = guarded(async () =>
      (await withWording(import("./rename.js"), "rename")).showRename(session, color),
    );
    const title = t("table.rename", { color: colorInSentence(color) });
    const props = { class: "rename", title, onclick: rename };
    const onPlate = h("span", props);
    const inRoster = h("button", { ...props, type: "button", "aria-label": title });
    table.querySelector(`.corner[data-color="${color}"] .plate`)?.append(onPlate);
    table.querySelector(`.roster > [data-color="${color}"]`)?.append(inRoster);
    session.watch(() => {
      const { room, you } = session.view;
      onPlate.hidden = inRoster.hidden = isClosed(room) || !you.colors.includes(color);
    });
  }
}
