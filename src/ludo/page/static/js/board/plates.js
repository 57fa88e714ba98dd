// The name plate in each yard, with the player's last roll, a bot's level, and what they have to say.

import { fill, h } from "../dom.js";
import { botName, colorInSentence } from "../players.js";
import { avatar } from "../ui/bot-face.js";
import { dieFace } from "../ui/die.js";
import { emblem } from "../ui/icons.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";

const BUBBLE_MS = 2200;

/** @param {Color} color */
function createPlate(color) {
  const name = h("bdi", { class: "plate-name" });
  const roll = h("span", { class: "plate-roll" });
  const plate = h("div", { class: "plate", hidden: true }, emblem(color), name, roll);
  const note = h("small", { class: "plate-note" });
  const level = h("small", { class: "plate-level", hidden: true }, h("span"));
  const corner = h("div", { class: "corner", "data-color": color }, plate, note, level);
  return { name, roll, plate, note, level, corner };
}

export class Plates {
  node = h("div", { class: "plates" });
  /** @type {ByColor<string>} */
  names = {};
  /** @type {ByColor<string>} */
  #rolls = {};
  #parts;
  #layout;

  /** @param {import("./layout.js").Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#parts = Object.fromEntries(layout.colors.map((color) => [color, createPlate(color)]));
    for (const color of layout.colors) {
      const [x, y] = layout.yard(color).map((at) => Math.round(at - layout.middle));
      const { corner } = this.#parts[color];
      corner.classList.add(["left", "centre", "right"][Math.sign(x) + 1], y < 0 ? "top" : "bottom");
      this.node.append(corner);
    }
  }

  /**
   * @param {ByColor<string>} names
   * @param {ByColor<Seat>} seats
   */
  setPlayers(names, seats) {
    this.names = names;
    for (const color of this.#layout.colors) {
      const { plate, name, level } = this.#parts[color];
      const bot = seats[color]?.kind === "bot" && seats[color].bot;
      plate.hidden = !names[color];
      name.textContent = names[color] ?? "";
      if (level.hidden === Boolean(bot)) plate.firstChild?.replaceWith(avatar(color, seats));
      level.hidden = !bot;
      level.children[0].textContent = bot ? botName(bot) : "";
    }
  }

  /**
   * @param {Color} color
   * @param {string | false} note
   */
  setNote(color, note) {
    this.#parts[color].note.textContent = note || "";
  }

  /** @param {Color | null} you */
  showPartners(you) {
    for (const color of this.#layout.colors) {
      const partner = this.#layout.opposite(color);
      const player = { name: colorInSentence(partner), isYou: partner === you };
      this.#parts[color].corner.append(h("div", { class: "partner" }, t("common.partner", { player })));
      this.#parts[color].level.append(h("span", { class: "with" }, emblem(partner)));
    }
  }

  hush() {
    for (const bubble of this.node.querySelectorAll(".bubble")) bubble.remove();
  }

  /** A note on a colour's last turn is out of date after its next roll or move. @param {Color} color */
  unsay(color) {
    this.#parts[color].corner.querySelector(".of-turn")?.remove();
  }

  /** @param {Color | null} turn */
  setTurn(turn) {
    for (const color of this.#layout.colors)
      this.#parts[color].corner.classList.toggle("active", color === turn);
  }

  /**
   * @param {Color} color
   * @param {number[] | number | null} rolled a hand, or one die
   */
  setRoll(color, rolled) {
    const dice = [rolled ?? []].flat();
    if (dice.length && String(dice) !== this.#rolls[color]) this.unsay(color);
    this.#rolls[color] = String(dice);
    fill(
      this.#parts[color].roll,
      dice.map((die) => dieFace(die, color)),
    );
  }

  /**
   * @param {Color} color
   * @param {string | Node} words
   * @param {string} kind
   */
  say(color, words, kind = "of-turn") {
    const { corner } = this.#parts[color];
    const bubble = h("div", { class: `bubble ${kind}` }, words);
    if (typeof words === "string") fillSentence(bubble, words, this.names);
    corner.querySelector(".bubble")?.remove();
    corner.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}
