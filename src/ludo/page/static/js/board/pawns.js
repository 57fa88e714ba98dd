// The pawns on a board. Each keeps its node for the whole game.

import { h } from "../dom.js";
import { formatNumber } from "../wording.js";
import { clearest, spread } from "./layout.js";
import { pawnSprite } from "./sprites.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {{color: Color, socket: number, step: number, at: Point, scale: number, node: HTMLElement, badge?: HTMLElement}} Pawn */

const IN_THE_AIR = "500";
/** @type {Point} in cells */
const BADGE_SIZE = [0.68, 0.68];
const NUMBER_WIDTH = 0.6;
/** @type {Point[]} round a pawn, the nearest first */
const BADGE_SPOTS = [
  [0.9, 0.1],
  [-0.9, 0.1],
  [0, 0.9],
  [0.9, -0.6],
  [-0.9, -0.6],
  [0.8, 0.9],
  [-0.8, 0.9],
  [0, -1.3],
];
/** @type {Point[]} for two numbers, which need more room */
const FURTHER_SPOTS = [
  [0, 1.5],
  [0.9, 1.5],
  [-0.9, 1.5],
];

/**
 * A pawn's node is one cell wide, so that percentages count cells.
 * @param {Point} at
 * @param {number} scale
 */
const transform = ([x, y], scale) => `translate(${(x - 0.5) * 100}%, ${(y - 0.5) * 100}%) scale(${scale})`;

export class Pawns {
  node = h("div", { class: "pawns" });
  /** @type {Pawn[]} */
  all = [];

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
  }

  /**
   * @param {Color} color
   * @param {number} step
   */
  on(color, step) {
    return this.all.filter((pawn) => pawn.color === color && pawn.step === step);
  }

  /**
   * Stand the pawns on these steps, moving only those that are not there already.
   * @param {ByColor<number[]>} steps
   */
  show(steps) {
    for (const color of this.layout.colors) {
      const wanted = [...(steps[color] ?? [])];
      const misplaced = this.#muster(color, wanted.length).filter((pawn) => {
        const index = wanted.indexOf(pawn.step);
        if (index >= 0) wanted.splice(index, 1);
        return index < 0;
      });
      misplaced.forEach((pawn, index) => (pawn.step = wanted[index]));
    }
    this.#arrange();
  }

  /**
   * Ring the pawns that can make a move, and put the moves' numbers by one. The marks are nodes of their own, the rings
   * under every pawn and the numbers over them, so that in a crowd neither hides anything.
   * @param {Pawn[]} pawns
   * @param {number[]} numbers
   * @param {Point[]} taken what the number must not hide, to which its own place is added
   */
  mark(pawns, numbers, taken) {
    const { middle, look } = this.layout;
    for (const pawn of pawns) {
      const ring = h("div", { class: "pawn-ring", "data-color": pawn.color });
      ring.style.transform = transform(pawn.at, pawn.scale);
      pawn.node.classList.add("movable");
      this.node.append(ring);
    }
    for (const pawn of pawns.slice(-1)) {
      const [first, second] = numbers.map((number) => formatNumber(number));
      pawn.badge = h(
        "div",
        { class: "pawn-badge" },
        h("b", {}, h("span", {}, first, second && h("span", {}, `·${second}`))),
      );
      const extra = (numbers.length - 1) * NUMBER_WIDTH;
      const spots = [...BADGE_SPOTS, ...(extra ? FURTHER_SPOTS : [])].map(
        ([dx, dy]) => /** @type {Point} */ ([pawn.at[0] + dx + (Math.sign(dx) * extra) / 2, pawn.at[1] + dy]),
      );
      const clear = spots.filter(([, y]) => Math.abs(y - middle) < middle - (look.plateRows ?? 0));
      const at = clearest(
        clear.length ? clear : spots,
        [BADGE_SIZE[0] + extra, BADGE_SIZE[1]],
        [...this.all.map(({ at }) => at), ...taken],
        this.layout.geometry.size,
      );
      taken.push(at);
      pawn.badge.style.transform = transform(at, 1);
      this.node.append(pawn.badge);
    }
  }

  unmark() {
    for (const mark of this.node.querySelectorAll(".pawn-ring, .pawn-badge")) mark.remove();
    for (const { node } of this.all) node.className = "pawn";
  }

  /**
   * Carry a pawn through the air to a step.
   * @param {Pawn} pawn
   * @param {number} step
   * @param {number} duration in milliseconds
   * @param {number} height in cells
   */
  leap(pawn, step, duration, height) {
    const { yard } = this.layout.landmarks;
    const { yardScale, trackScale } = this.layout.look;
    const from = pawn.node.style.transform;
    const to =
      step === yard ? this.layout.sockets(pawn.color)[pawn.socket] : this.layout.point(pawn.color, step);
    const apex = transform([(pawn.at[0] + to[0]) / 2, (pawn.at[1] + to[1]) / 2 - height], 1.2);
    pawn.step = step;
    this.#stand(pawn, to, step === yard ? yardScale : trackScale);
    pawn.node.style.setProperty("--depth", IN_THE_AIR);
    const frames = [from, apex, pawn.node.style.transform].map((place) => ({ transform: place }));
    pawn.node.animate(frames, { duration, easing: "ease-in-out" });
  }

  /**
   * @param {Color} color
   * @param {number} count how many pawns the colour must have
   */
  #muster(color, count) {
    const own = this.all.filter((pawn) => pawn.color === color);
    for (const pawn of own.splice(count)) {
      pawn.node.remove();
      this.all.splice(this.all.indexOf(pawn), 1);
    }
    while (own.length < count) {
      const node = h("div", { class: "pawn", "data-color": color }, pawnSprite(color));
      const pawn = {
        color,
        socket: own.length,
        step: this.layout.landmarks.yard,
        at: this.layout.yard(color),
        scale: 1,
        node,
      };
      own.push(pawn);
      this.all.push(pawn);
      this.node.append(node);
    }
    return own;
  }

  #arrange() {
    const { layout } = this;
    const { yardScale, trackScale, finishScale } = layout.look;
    for (const pawn of this.all) {
      const { color, step } = pawn;
      const stack = this.all.filter((other) => layout.isSameSquare(other, pawn));
      if (step === layout.landmarks.yard) this.#stand(pawn, layout.sockets(color)[pawn.socket], yardScale);
      else if (step === layout.landmarks.finish)
        this.#stand(pawn, layout.finishSpot(color, stack.indexOf(pawn)), finishScale);
      else {
        const { at, scale } = spread(layout.point(color, step), stack.indexOf(pawn), stack.length);
        this.#stand(pawn, at, scale * trackScale);
      }
    }
  }

  /**
   * @param {Pawn} pawn
   * @param {Point} at
   * @param {number} scale
   */
  #stand(pawn, at, scale) {
    pawn.at = at;
    pawn.scale = scale;
    pawn.node.dataset.step = String(pawn.step);
    pawn.node.style.transform = transform(at, scale);
    pawn.node.style.setProperty("--depth", String(Math.round(at[1] * 10)));
  }
}
