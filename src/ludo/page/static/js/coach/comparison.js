// A hand that was played or tried, set against the best one.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { finePoints, isNegligible } from "./figures.js";
import { describeOption, gradeTag, movesOf } from "./option.js";

/**
 * @param {string} roll
 * @param {Decision} decision
 */
export function costLabel(roll, { loss, grade }) {
  if (!loss && grade === "best") return t("review.move_cost.none", { roll });
  if (isNegligible(loss)) return t("review.move_cost.negligible", { roll });
  return t("review.move_cost.points", { roll, points: finePoints(loss) });
}

/**
 * @param {Graded} tried
 * @param {Decision} decision
 */
export function judgement({ grade, chance }, { played }) {
  const gain = chance - played.chance;
  const isBetter = gain > 0 && !isNegligible(gain);
  if (grade === "best")
    return isBetter ? t("review.judged.best_by", { points: finePoints(gain) }) : t("review.judged.best");
  if (isBetter) return t("review.judged.better");
  return isNegligible(gain) ? t("review.judged.same") : t("review.judged.worse");
}

/**
 * The move that a label on the board should point at: one that the other hand does not make.
 * @param {Graded} option
 * @param {Graded[]} all
 */
function distinctMove(option, all) {
  const [own, others] = [movesOf(option), all.filter((each) => each !== option).flatMap(movesOf)];
  return (
    own.find(({ start, end }) => !others.some((move) => move.start === start && move.end === end)) ??
    own[own.length - 1]
  );
}

/**
 * @typedef {object} Ranking
 * @property {Graded[]} moves the coach's, best first
 * @property {Graded} played
 */

/**
 * A button and a label on the board for each of the two, and which to show first.
 * @param {Decision} decision
 * @param {Ranking} ranking
 * @param {boolean} approximate
 * @param {import("../board/board.js").BoardView} board
 */
export function comparison(decision, { played, moves }, approximate, board) {
  // Beside the best move stands the runner-up, to show what it was better than.
  const wasBest = decision.grade === "best";
  const other =
    moves.find(({ leaves }) => leaves !== played.leaves) ??
    moves.find(({ move }) => move.text !== played.move.text);
  const tags = [
    gradeTag(decision.grade, t("review.played")),
    wasBest
      ? h("span", { class: "grade" }, other?.grade === "best" ? t("review.as_good") : t("review.next_best"))
      : gradeTag("best", t("review.better")),
  ];
  const pair = other ? [played, other] : [played];
  const options = pair.map((option, index) => {
    const props = { type: "button", class: "option", "data-move": option.move.text };
    const words = describeOption(option, tags[index], approximate, board);
    return { option, node: h("button", props, words) };
  });
  const labels = pair.map((option, index) => ({
    move: distinctMove(option, pair),
    tag: tags[index].cloneNode(true),
  }));
  return { options, labels, first: wasBest ? 0 : pair.length - 1 };
}
