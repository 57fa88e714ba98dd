// Labels on the board, at the squares where moves end.

import { movesAPawn } from "../board/board.js";
import { Layout } from "../board/layout.js";
import { fill, h } from "../dom.js";

/** Within this many cells of an edge, a label turns inward. */
const EDGE = 1.5;

export class Callouts {
  #node = h("div", { class: "callouts" });
  #layout;

  /** @param {import("../replay/screen.js").Viewer} viewer */
  constructor({ board, geometry, own }) {
    this.#layout = new Layout(geometry, own);
    board.node.querySelector(".board-inner")?.append(this.#node);
  }

  /**
   * @param {Color} color
   * @param {{move: Move, tag: Node}[]} labels
   */
  show(color, labels) {
    const { size } = this.#layout.geometry;
    const placed = labels
      .filter(({ move }) => movesAPawn(move))
      .map(({ move, tag }) => ({ tag, at: this.#layout.point(color, move.end) }));
    const nodes = placed.map(({ tag, at: [x, y] }, index) => {
      // Labels for squares near each other stand on opposite sides.
      const crowded = placed.some(
        ({ at }, other) => Math.abs(at[0] - x) < 3 && y - at[1] < 2 && (at[1] - y || other - index) < 0,
      );
      const below = y < 1 || (crowded && y < size - 1);
      const side = x < EDGE ? "left" : x > size - EDGE ? "right" : "middle";
      const node = h("div", { class: below ? "below" : "above", "data-side": side }, tag);
      node.style.left = `${(100 * x) / size}%`;
      node.style.top = `${(100 * y) / size}%`;
      return node;
    });
    fill(this.#node, nodes);
  }

  clear() {
    fill(this.#node);
  }
}
