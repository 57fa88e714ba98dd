// The dice of a turn: those that have fallen, spent or not, and a blank one for each that is still to be thrown.

import { h } from "../dom.js";
import { areSpent, highestFirst } from "./history.js";
import { TumblingDie } from "./tumbling-die.js";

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
