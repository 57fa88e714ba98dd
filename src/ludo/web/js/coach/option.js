// A move as the coach shows it: what it is, why, and the chance that it leaves.

import { text } from "../../text/en/coach.js";
import { h } from "../dom.js";

/**
 * @param {Grade} grade
 * @param {string} words
 */
export const gradeTag = (grade, words = text.grades[grade]) =>
  h("span", { class: "grade", "data-grade": grade }, words);

/**
 * @param {Ranked} option
 * @param {Node | false} tag
 * @param {boolean} approximate
 */
export const describeOption = ({ move, chance, reasons }, tag, approximate) =>
  h(
    "span",
    { class: "option-words" },
    h(
      "span",
      { class: "option-head" },
      h("b", {}, text.move(move)),
      " ",
      tag,
      " ",
      h("b", { class: "option-chance" }, text.fineChance(chance, approximate)),
    ),
    " ",
    h("small", {}, text.reasons(reasons)),
  );

/**
 * Of some buttons, the one last pressed, pointed at or focused has its move shown on the board.
 * @param {{node: HTMLElement, move: Move}[]} options
 * @param {(move: Move) => void} onPreview
 * @returns {(index: number) => void} selects one
 */
export function previewOneOf(options, onPreview) {
  const select = (/** @type {number} */ chosen) => {
    options.forEach(({ node }, index) => node.setAttribute("aria-pressed", String(index === chosen)));
    onPreview(options[chosen].move);
  };
  options.forEach(({ node }, index) => {
    for (const type of ["click", "focus"]) node.addEventListener(type, () => select(index));
    // Not on entering: a list that opens under a resting mouse must still show its best move.
    node.addEventListener("pointermove", () => node.getAttribute("aria-pressed") === "true" || select(index));
  });
  return select;
}
