// Wording for the review. Amounts arrive as chances of winning, and are told as points.

import { text as coach } from "./coach.js";
import { counted } from "./common.js";

/** Each verdict, with the luck at which it ends. @type {[string, number][]} */
const VERDICTS = [
  ["Very unlucky", -0.4],
  ["Unlucky", -0.1],
  ["Even luck", 0.1],
  ["Lucky", 0.4],
];

const whole = (/** @type {number} */ amount) => Math.round(100 * Math.abs(amount));
const fine = (/** @type {number} */ amount) => (100 * Math.abs(amount)).toFixed(1);
const points = (/** @type {number} */ amount) =>
  whole(amount) ? counted(whole(amount), "point") : "under a point";

export const text = {
  summary: "Luck and mistakes",
  aPoint: (/** @type {boolean} */ teams) =>
    `A point is one more win in 100 games.${teams ? " Partners share their luck." : ""}`,
  overHundred: "Every up and down of the game is added in, so a total can pass 100.",
  luckVerdict: (/** @type {number} */ luck) =>
    VERDICTS.find(([, limit]) => luck < limit)?.[0] ?? "Very lucky",
  luck: (/** @type {number} */ luck) => `The dice ${luck < 0 ? "took" : "gave"} ${points(luck)}`,
  /** @type {(cost: number, hadChoices: boolean) => string} */
  cost(cost, hadChoices) {
    if (!hadChoices) return "No move was a choice";
    return cost ? `Mistakes cost ${points(cost)}` : "Every choice was the best";
  },
  /** @type {(grade: Grade, count: number) => string} */
  gradeCount(grade, count) {
    const name = coach.grades[grade].toLowerCase();
    return grade === "best" || grade === "good" ? `${count} ${name}` : counted(count, name);
  },

  costliest: "The costliest moves",
  whose: "Whose moves",
  everyone: "All",
  noMistakes: (/** @type {string | null} */ name) =>
    name ? `${name} made no costly move.` : "Nobody made a costly move.",
  nextMistake: "Next mistake",
  biggestRolls: "The rolls that mattered most",
  rollVerdict: (/** @type {number} */ luck) => (luck < 0 ? "Unlucky" : "Lucky"),
  /** @type {(number: number, outcome: string) => string} */
  moment: (number, outcome) => `Roll ${number}: ${outcome}`,
  signed: (/** @type {number} */ amount) => `${amount < 0 ? "−" : "+"}${fine(amount)}`,
  unit: "points",
  why: "Why?",

  lesson: "A closer look at this move",
  backToReview: "Back to the review",
  /** @type {(number: number, loss: number) => string} */
  lost(number, loss) {
    const cost = Number(fine(loss)) ? `${fine(loss)} points` : "next to nothing";
    return `Roll ${number} · ${loss ? `this move cost ${cost}` : "no move was better"}`;
  },
  declined: (/** @type {boolean} */ wasWrong) =>
    `The extra roll was declined. ${wasWrong ? "Taking it was better." : "That was right: rolling could do harm."}`,
  played: "Played",
  better: "Better",
  nextBest: "Next best",
  asGood: "As good",
  next: "Next mistake",
  pick: "Your turn: which pawn would you move?",
  /** @param {{isBest: boolean, gain: number}} outcome the gain is over the move that was played */
  judged({ isBest, gain }) {
    if (isBest)
      return Number(fine(gain))
        ? `Yes! That is the best move: ${fine(gain)} points better.`
        : "Yes! That is the best move.";
    if (!Number(fine(gain))) return "That is no better than in the game. Look again.";
    return gain > 0
      ? "Better than in the game, but not yet the best."
      : "That is worse than in the game. Look again.";
  },
  playOn: "Play on",
};
