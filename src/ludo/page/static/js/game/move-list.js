// The rolls and moves so far, the latest first.

import { h } from "../dom.js";
import { namesIn } from "../players.js";
import { avatar } from "../ui/bot-face.js";
import { dieFace } from "../ui/die.js";
import { sentenceOf } from "../ui/sentence.js";
import { t } from "../wording.js";
import { handAt } from "./history.js";
import { entryLabel } from "./narration.js";

/** More than fit beside the board; the whole list has an extra style sheet. */
const RECENT = 30;

/**
 * @param {Entry | Throw} item
 * @param {number[]} dice
 * @param {ByColor<Seat>} seats
 * @param {Record<Color, string>} names
 * @param {Landmarks} landmarks
 */
function line(item, dice, seats, names, landmarks) {
  const { color } = item;
  const isEntry = "move" in item;
  const label = isEntry
    ? entryLabel({ ...item, die: item.move?.die ?? item.die }, landmarks, names)
    : t("table.opening_throw");
  const outcome = sentenceOf(label, names);
  const isNotable = isEntry && (item.move?.captures.length || item.move?.sent_back_by);
  return h(
    "li",
    { "data-color": color, class: isNotable ? "notable" : "" },
    h("b", {}, avatar(color, seats), h("bdi", {}, names[color])),
    dice.map((die) => dieFace(die, color)),
    outcome,
  );
}

/**
 * The lines worth listing, each with its dice. A move has the die that it spent, so a held die needs no
 * line once its hand is complete. A roll that awaits its move is listed with that move.
 * @param {View} view
 * @param {number} limit
 * @returns {[Entry | Throw, number[]][]}
 */
function itemsOf({ opening, history, board }, limit) {
  const first = Math.max(0, history.length - limit);
  /** @type {[Entry | Throw, number[]][]} */
  const items = first ? [] : opening.map((thrown) => [thrown, [thrown.die]]);
  history.slice(first).forEach((entry, offset) => {
    const isLast = first + offset === history.length - 1;
    if (isLast ? board.phase === "move" && !entry.move : entry.is_held) return;
    items.push([entry, entry.move?.die ? [entry.move.die] : handAt(history, first + offset).dice]);
  });
  return items.slice(-limit);
}

export class MoveList {
  #list = h("ol", { class: "plain-list" });
  node = h(
    "div",
    { class: "move-list", role: "group", "aria-label": t("table.move_list"), tabindex: 0 },
    this.#list,
  );
  /** @type {Map<Entry | Throw, HTMLElement>} */
  #lines = new Map();
  /** The names that the lines were written with. */
  #cast = "";

  /** @param {Landmarks} landmarks */
  constructor(landmarks, limit = RECENT) {
    this.landmarks = landmarks;
    this.limit = limit;
  }

  /** @param {View} view */
  show(view) {
    const names = namesIn(view);
    const isSameCast = this.#cast === JSON.stringify(names);
    this.#cast = JSON.stringify(names);
    const items = new Map(itemsOf(view, this.limit));
    for (const [item, node] of this.#lines) {
      if (items.has(item) && isSameCast) continue;
      node.remove();
      this.#lines.delete(item);
    }
    for (const [item, dice] of items) {
      if (this.#lines.has(item)) continue;
      const node = line(item, dice, view.room.seats, names, this.landmarks);
      this.#lines.set(item, node);
      this.#list.prepend(node);
    }
  }
}
