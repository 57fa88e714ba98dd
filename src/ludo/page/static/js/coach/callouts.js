// Labels on the board, beside the squares where moves end.

import { movesAPawn, ownerOf } from "../board/board.js";
import { clearest } from "../board/layout.js";
import { reachOf } from "../board/layout.js";
import { fill, h } from "../dom.js";
import { colorsOf } from "../players.js";

/** In cells, from a square's middle: a pawn on it stands tall, and leans if it is threatened. */
const CLEAR = { above: 1, below: 0.6, beside: 0.75 };

/**
 * @param {Point} square
 * @param {Point} size the label's
 * @returns {Point[]}
 */
function spotsRound([x, y], [width, height]) {
  const rows = [y - CLEAR.above - height / 2, y + CLEAR.below + height / 2];
  /** @type {(x: number, ys: number[]) => Point[]} */
  const column = (x, ys) => ys.map((y) => [x, y]);
  const inward = (width - 1) / 2;
  const aside = CLEAR.beside + width / 2;
  return [
    ...[x, x + inward, x - inward].flatMap((each) => column(each, rows)),
    ...[x + aside, x - aside].flatMap((each) => column(each, [y])),
    // A long word may fit nowhere so near.
    ...[x, x + inward, x - inward].flatMap((each) => column(each, [rows[0] - 1, rows[1] + 1])),
  ];
}

export class Callouts {
  #node = h("div", { class: "callouts" });
  /** @type {{node: HTMLElement, at: Point}[]} */
  #labels = [];
  /** @type {Point[]} */
  #pawns = [];
  #layout;

  /** @param {import("../replay/screen.js").Viewer} viewer */
  constructor({ board }) {
    this.#layout = board.layout;
    board.node.querySelector(".board-inner")?.append(this.#node);
    // Text does not shrink as much as the board does.
    new ResizeObserver(() => this.#place()).observe(this.#node);
  }

  /**
   * @param {Board} board
   * @param {Color} color
   * @param {{move: Move, tag: Node}[]} labels
   */
  show({ pawns }, color, labels) {
    const layout = this.#layout;
    this.#pawns = colorsOf(pawns).flatMap((owner) =>
      (pawns[owner] ?? []).flatMap((step) =>
        step === layout.landmarks.yard ? layout.sockets(owner) : [layout.point(owner, step)],
      ),
    );
    this.#labels = labels
      .filter(({ move }) => movesAPawn(move))
      .map(({ move, tag }) => ({
        node: h("div", {}, tag),
        at: layout.point(ownerOf(color, move), reachOf(move)),
      }));
    fill(
      this.#node,
      this.#labels.map(({ node }) => node),
    );
    this.#place();
  }

  clear() {
    this.#labels = [];
    fill(this.#node);
  }

  #place() {
    const cells = this.#layout.geometry.size;
    const cell = this.#node.clientWidth / cells;
    if (!cell) return;
    const taken = [...this.#pawns, ...this.#labels.map(({ at }) => at)];
    for (const { node, at } of this.#labels) {
      /** @type {Point} */
      const size = [node.offsetWidth / cell, node.offsetHeight / cell];
      const [x, y] = clearest(spotsRound(at, size), size, taken, cells);
      taken.push([x - size[0] / 3, y], [x, y], [x + size[0] / 3, y]);
      node.style.left = `${(100 * x) / cells}%`;
      node.style.top = `${(100 * y) / cells}%`;
    }
  }
}
