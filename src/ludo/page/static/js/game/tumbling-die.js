// The die that is rolled: a cube that tumbles and lands on the face it is told.

import { h } from "../dom.js";
import { mayMove, wait } from "../settings.js";
import { dieFace, FACES } from "../ui/die.js";

/** The turn about x and y, in degrees, that brings each face to the front. */
const LANDINGS = [
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 90],
  [90, 0],
  [0, 180],
];

/**
 * @param {number} x
 * @param {number} y
 */
const turned = (x, y, z = 0) => `rotateZ(${z}deg) rotateX(${x}deg) rotateY(${y}deg)`;

export class TumblingDie {
  #cube = h("span", { class: "cube" });
  node = h("span", { class: "die", "aria-hidden": "true" }, this.#cube);

  constructor() {
    for (const face of FACES) {
      const [x, y] = LANDINGS[face - 1];
      const side = h("span", { class: "side" }, dieFace(face));
      // The inner cube fills the gaps that the rounded corners leave.
      const core = h("span", { class: "core" });
      side.style.transform = `rotateY(${-y}deg) rotateX(${-x}deg) translateZ(0.5em)`;
      core.style.transform = `rotateY(${-y}deg) rotateX(${-x}deg) translateZ(0.43em)`;
      this.#cube.append(core, side);
    }
  }

  /** @param {number | null} face none until it is rolled */
  show(face) {
    const [x, y] = LANDINGS[(face ?? 1) - 1];
    this.node.dataset.face = String(face ?? "");
    this.#cube.style.transform = turned(x, y);
  }

  /**
   * @param {number} face
   * @param {number} duration in milliseconds
   */
  async tumble(face, duration) {
    this.show(face);
    if (duration && mayMove()) {
      const [x, y] = LANDINGS[face - 1];
      const spin = [{ transform: turned(x - 400, y - 230, -90) }, { transform: turned(x, y) }];
      const bounce = [0, -30, 0, -7, 0].map((height) => ({ translate: `0 ${height}%` }));
      this.#cube.animate(spin, { duration, easing: "cubic-bezier(.2,.6,.4,1)" });
      this.node.animate(bounce, { duration });
    }
    await wait(duration);
  }
}
