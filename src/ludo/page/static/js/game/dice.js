// The dice that are rolled: cubes that tumble and land on the faces that they are told, and their tray.

import { h } from "../dom.js";
import { mayMove, wait } from "../settings.js";
import { dieFace, FACES } from "../ui/die.js";
import { areSpent, highestFirst } from "./history.js";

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

/** The dice that have fallen, spent or not, and a blank one for each that is still to be thrown. */
export class DiceTray {
  node = h("span", { class: "tray" });
  /** @type {TumblingDie[]} */
  #dice = [];

  /**
   * @param {(number | null)[]} faces
   * @param {number[]} spent
   */
  show(faces, spent = []) {
    for (const die of this.#dice.splice(faces.length)) die.node.remove();
    const marks = areSpent(faces.map(Number), spent);
    faces.forEach((face, index) => {
      const die = (this.#dice[index] ??= new TumblingDie());
      if (!die.node.parentNode) this.node.append(die.node);
      die.show(face);
      die.node.dataset.use = marks[index] ? "spent" : "";
    });
    this.node.dataset.count = String(faces.length);
  }

  /**
   * @param {number[]} held which lie still
   * @param {number[]} thrown
   * @param {number} duration in milliseconds
   */
  async tumble(held, thrown, duration) {
    const faces = [...held, ...highestFirst(thrown)];
    this.show(faces);
    await Promise.all(
      this.#dice.map((die, index) => index >= held.length && die.tumble(faces[index], duration)),
    );
  }

  /** Cross out the dice that have not been spent. */
  lose() {
    for (const { node } of this.#dice) node.dataset.use ||= "lost";
  }
}
