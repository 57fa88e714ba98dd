// A move as the coach shows it: what it is, why, and the chance that it leaves.

import { movesAPawn } from "../board/board.js";
import { stepName } from "../board/spoken.js";
import { h } from "../dom.js";
import { spokenSteps, wayOf } from "../game/narration.js";
import { t } from "../wording.js";
import { chanceFigure } from "./figures.js";
import { drawbackSentences, reasonSentences, tellingReasons } from "./reasons.js";

/** Moves often differ by less than a point. */
const DECIMALS = 1;

/**
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
function moveName(move, landmarks) {
  if (!movesAPawn(move)) return t("move.choice.pass");
  const { kind, count, space } = wayOf(move, landmarks);
  return kind === "moved" && move.pawn
    ? t(`coach.move.pawn.${move.pawn}`, { count })
    : t(`coach.move.${kind}`, { count, space });
}

/**
 * The same with its steps, for those who cannot see it on the board.
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export function spokenName(move, landmarks) {
  const name = moveName(move, landmarks);
  const [from, to] = [stepName(move.start, landmarks), stepName(move.end, landmarks)];
  return movesAPawn(move) ? t("coach.move.spoken", { move: name, from, to }) : name;
}

/**
 * @param {Grade} grade
 * @param {string} words
 */
export const gradeTag = (grade, words = t(`coach.grade.${grade}`)) =>
  h("span", { class: "grade", "data-grade": grade }, words);

/** Between a name and its grade, which a screen reader would otherwise read as one phrase. */
export const pause = () => h("span", { class: "unseen" }, ":");

/**
 * @param {Ranked} option
 * @param {Node | false} tag
 * @param {boolean} approximate
 * @param {import("../board/board.js").BoardView} board
 */
export function describeOption(option, tag, approximate, { landmarks, hasShields }) {
  const { move, chance } = option;
  const [reasons, drawbacks] = [
    reasonSentences(tellingReasons(option), hasShields),
    drawbackSentences(option),
  ];
  return h(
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
      movesAPawn(move) && h("span", { class: "unseen" }, spokenSteps(move, landmarks)),
    ),
    " ",
    reasons !== "" && h("small", {}, reasons),
    " ",
    drawbacks !== "" && h("small", { class: "drawbacks" }, drawbacks),
  );
}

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
