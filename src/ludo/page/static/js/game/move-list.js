// The rolls and moves so far, the latest first.

import { h } from "../dom.js";
import { namesIn } from "../players.js";
import { avatar } from "../ui/bot-face.js";
import { dieFace } from "../ui/die.js";
import { sentenceOf } from "../ui/sentence.js";
import { t } from "../wording.js";
import { entryLabel } from "./narration.js";

/** More than fit beside the board; the whole list has an extra style sheet. */
const RECENT = 30;

/**
 * @param {Entry | Throw} item
 * @param {ByColor<Seat>} seats
 * @param {Record<Color, string>} names
 * @param {Landmarks} landmarks
 */
function line(item, seats, names, landmarks) {
  const { color, die } = item;
  const isEntry = "move" in item;
  const outcome = sentenceOf(isEntry ? entryLabel(item, landmarks, names) : t("table.opening_throw"), names);
  const isNotable = isEntry && (item.move?.captures.length || item.move?.sent_back_by);
  return h(
    "li",
    { "data-color": color, class: isNotable ? "notable" : "" },
    h("b", {}, avatar(color, seats), h("bdi", {}, names[color])),
    die !== null && dieFace(die, color),
    outcome,
  );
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
    const items = new Set([...view.opening, ...view.history].slice(-this.limit));
    for (const [item, node] of this.#lines) {
      if (items.has(item) && isSameCast) continue;
      node.remove();
      this.#lines.delete(item);
    }
    for (const item of items) {
      if (this.#lines.has(item)) continue;
      const node = line(item, view.room.seats, names, this.landmarks);
      this.#lines.set(item, node);
      this.#list.prepend(node);
    }
  }
}
