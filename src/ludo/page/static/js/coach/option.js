// A move as the coach shows it: what it is, the rest of its hand, why, and the chance that it leaves.

import { movesAPawn, ownerOf } from "../board/board.js";
import { drawPath } from "../board/marks.js";
import { stepName } from "../board/spoken.js";
import { h } from "../dom.js";
import { spokenSteps, wayOf } from "../game/narration.js";
import { dieFace } from "../ui/die.js";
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
 * Each move of a hand after the first, for the same listeners.
 * @param {Ranked} option
 * @param {Landmarks} landmarks
 */
export const spokenRest = ({ then = [] }, landmarks) =>
  then.map((move) => t("coach.then.spoken", { move: spokenName(move, landmarks) }));

/** @param {Ranked} option */
export const movesOf = ({ move, then = [] }) => [move, ...then];

/**
 * @param {number[]} dice
 * @param {Color} color
 */
export const handFaces = (dice, color) =>
  h(
    "span",
    { class: "hand-faces", "data-count": dice.length },
    dice.map((die) => dieFace(die, color)),
  );

/**
 * Preview a move, and more faintly the rest of its hand.
 * @param {import("../board/board.js").BoardView} board
 * @param {Color} color
 * @param {Ranked} option
 */
export function previewHand(board, color, { move, then = [] }) {
  board.preview(color, move);
  // Beside the first path, so that the board clears them with it.
  const later = then
    .filter(movesAPawn)
    .map((each) => drawPath(board.layout, ownerOf(color, each), each, "preview"));
  for (const path of later) path.classList.add("later");
  board.node.querySelector(".preview")?.before(...later);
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
  const { move, chance, then = [] } = option;
  const drawbacks = drawbackSentences(option);
  /** @param {number} index */
  function reasonsOf(index) {
    const words = reasonSentences(tellingReasons(option, index), hasShields);
    return words !== "" && [" ", h("small", {}, words)];
  }
  /** @param {Move} each */
  const steps = (each) => movesAPawn(each) && h("span", { class: "unseen" }, spokenSteps(each, landmarks));
  const rest = then.map((each, index) =>
    h(
      "span",
      { class: "option-then", "data-then": each.text },
      " ",
      h("b", {}, t("coach.then", { move: moveName(each, landmarks) })),
      steps(each),
      reasonsOf(index + 1),
    ),
  );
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
      steps(move),
    ),
    reasonsOf(0),
    rest,
    " ",
    drawbacks !== "" && h("small", { class: "drawbacks" }, drawbacks),
  );
}

/**
 * Of some buttons, the one last pressed, pointed at or focused has its move shown on the board.
 * @param {{node: HTMLElement, option: Ranked}[]} options
 * @param {(option: Ranked) => void} onPreview
 * @returns {(index: number) => void} selects one
 */
export function previewOneOf(options, onPreview) {
  const select = (/** @type {number} */ chosen) => {
    options.forEach(({ node }, index) => node.setAttribute("aria-pressed", String(index === chosen)));
    onPreview(options[chosen].option);
  };
  options.forEach(({ node }, index) => {
    for (const type of ["click", "focus"]) node.addEventListener(type, () => select(index));
    // Not on entering: a list that opens under a resting mouse must still show its best move.
    node.addEventListener("pointermove", () => node.getAttribute("aria-pressed") === "true" || select(index));
  });
  return select;
}
