// Lines of the record that the review lists: costly moves, and the rolls that mattered most.

import { h } from "../dom.js";
import { entryLabel } from "../game/narration.js";
import { momentLabel } from "../replay/numbering.js";
import { avatar } from "../ui/bot-face.js";
import { icon } from "../ui/icons.js";
import { sentenceOf } from "../ui/sentence.js";
import { t } from "../wording.js";
import { finePoints, signed } from "./figures.js";
import { gradeTag, handFaces, pause } from "./option.js";

/** @import { Viewer } from "../replay/screen.js" */

const BIGGEST_ROLLS = 3;
/** A roll that moved its roller's chance by less than this decided nothing. */
export const BIG_LUCK = 0.05;

export const isError = (/** @type {Decision} */ { grade }) => grade !== "best" && grade !== "good";

/**
 * @param {Review} review
 * @param {number} entry
 */
export function luckTag({ luck, wasted }, entry) {
  if (wasted.includes(entry)) return gradeTag("mistake", t("review.roll.wasted"));
  return h("span", { class: "grade" }, luck[entry] < 0 ? t("review.roll.unlucky") : t("review.roll.lucky"));
}

/**
 * What came of a roll, or of each move of a hand.
 * @param {Viewer} viewer
 * @param {Entry[]} steps
 */
function outcomeOf({ names, board }, steps) {
  // The dice are drawn beside it, so no label need name the one that its move spent.
  return steps
    .map((step) => ({ ...step, die: step.move?.die ?? step.die }))
    .map((line) => entryLabel(line, board.landmarks, names))
    .reduce((earlier, next) => t("review.then", { earlier, next }));
}

/**
 * A line of the record to go to, with the rest of its hand.
 * @param {Viewer} viewer
 * @param {Pick<Decision, "entry" | "hand" | "moves_made">} made
 * @param {Node} tag
 * @param {number} amount what it won or lost
 * @param {() => void} open
 * @param {string} [sequel] a sentence more
 */
export function moment(viewer, { entry, hand, moves_made }, tag, amount, open, sequel) {
  const { replay, seats, names } = viewer;
  const step = replay.steps[entry];
  const [roll, outcome] = [
    momentLabel(replay, entry + 1),
    outcomeOf(viewer, replay.steps.slice(entry, entry + moves_made)),
  ];
  const about = h(
    "span",
    { class: "option-words" },
    h(
      "span",
      {},
      h("b", { class: "mover" }, avatar(step.color, seats), " ", h("bdi", {}, names[step.color]), pause()),
      " ",
      tag,
    ),
    " ",
    h("small", {}, sentenceOf(t("review.moment", { roll, outcome }), names)),
    sequel && [" ", h("small", {}, sequel)],
  );
  const face = hand.length ? handFaces(hand, step.color) : icon("die");
  const points = h(
    "b",
    { class: "option-chance" },
    signed(amount, finePoints(amount)),
    " ",
    h("small", {}, t("review.unit")),
  );
  const props = { type: "button", class: "option", "data-color": step.color, "data-entry": entry };
  return h(
    "li",
    {},
    h("button", { ...props, "data-key": `entry-${entry}`, onclick: open }, face, about, " ", points),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Review} review
 */
export function biggestRolls(viewer, review) {
  const { luck, decisions } = review;
  const entries = [...luck.keys()].filter((entry) => Math.abs(luck[entry]) >= BIG_LUCK);
  const biggest = entries.sort((a, b) => Math.abs(luck[b]) - Math.abs(luck[a])).slice(0, BIGGEST_ROLLS);
  return biggest.map((entry) => {
    // A costly move is mentioned too, as the chart shows the roll and its move together.
    const made = decisions.find((each) => each.entry === entry && isError(each));
    const sequel = made && t("review.then_cost", { points: finePoints(made.loss) });
    const open = () => viewer.playhead.seek(entry + 1, 1);
    const roll = { entry, hand: [viewer.replay.steps[entry].die ?? []].flat(), moves_made: 1 };
    return moment(viewer, roll, luckTag(review, entry), luck[entry], open, sequel);
  });
}
