// The rolls and moves so far, the latest first.

import { h } from "../dom.js";
import { namesIn } from "../players.js";
import { dieFace } from "../ui/die.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";
import { entryLabel } from "./narration.js";

/** More than fit beside the board; the whole list has an extra style sheet. */
const RECENT = 30;

/**
 * @param {Color} color
 * @param {string} name
 * @param {number | null} die
 * @param {string} outcome
 */
const line = (color, name, die, outcome, kind = "") =>
  h(
    "li",
    { "data-color": color, class: kind },
    h("b", {}, emblem(color), h("bdi", {}, name)),
    die !== null && dieFace(die, color),
    h("span", {}, outcome),
  );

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
      const outcome = "move" in item ? entryLabel(item, this.landmarks) : t("table.opening_throw");
      const kind = "move" in item && (item.move?.captures.length || item.move?.sent_back_by) ? "notable" : "";
      const node = line(item.color, names[item.color], item.die, outcome, kind);
      this.#lines.set(item, node);
      this.#list.prepend(node);
    }
  }
}
