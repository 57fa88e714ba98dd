// Lines of the record that the review lists: costly moves, and the rolls that mattered most.

import { h } from "../dom.js";
import { entryLabel } from "../game/narration.js";
import { momentLabel } from "../replay/numbering.js";
import { avatar } from "../ui/bot-face.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { sentenceOf } from "../ui/sentence.js";
import { t } from "../wording.js";
import { finePoints, signed } from "./figures.js";
import { gradeTag, pause } from "./option.js";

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
 * A line of the record to go to.
 * @param {Viewer} viewer
 * @param {number} entry
 * @param {Node} tag
 * @param {number} amount what it won or lost
 * @param {() => void} open
 * @param {string} [sequel] a sentence more
 */
export function moment({ replay, seats, names, board }, entry, tag, amount, open, sequel) {
  const step = replay.steps[entry];
  const [roll, outcome] = [momentLabel(replay, entry + 1), entryLabel(step, board.landmarks, names)];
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
  const face = step.die ? dieFace(step.die, step.color) : icon("die");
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
    return moment(viewer, entry, luckTag(review, entry), luck[entry], open, sequel);
  });
}
