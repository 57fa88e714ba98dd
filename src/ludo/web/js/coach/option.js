// A move as the coach shows it: what it is, why, and the chance that it leaves.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { chanceFigure } from "./figures.js";
import { reasonSentences } from "./reasons.js";

/** Moves often differ by less than a point. */
const DECIMALS = 1;

/**
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export function moveName({ text, start, end }, { yard }) {
  if (text === "pass") return t("move.choice.pass");
  return start === yard ? t("move.choice.enter") : t("move.choice.steps", { start, end });
}

/**
 * @param {Grade} grade
 * @param {string} words
 */
export const gradeTag = (grade, words = t(`coach.grade.${grade}`)) =>
  h("span", { class: "grade", "data-grade": grade }, words);

/**
 * @param {Ranked} option
 * @param {Node | false} tag
 * @param {boolean} approximate
 * @param {Landmarks} landmarks
 */
export const describeOption = ({ move, chance, reasons }, tag, approximate, landmarks) =>
  h(
    "span",
    { class: "option-words" },
    h(
      "span",
      { class: "option-head" },
      h("b", {}, moveName(move, landmarks)),
      " ",
      tag,
      " ",
      h("b", { class: "option-chance" }, chanceFigure(chance, DECIMALS, approximate)),
    ),
    " ",
    h("small", {}, reasonSentences(reasons)),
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
