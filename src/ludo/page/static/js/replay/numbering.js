// Rolls are numbered as the dice proof numbers them: from 1, the opening rolls first.

import { t } from "../wording.js";

/** @type {WeakMap<Replay, number[]>} */
const counts = new WeakMap();

/**
 * How many rolls have been made once `at` lines have been played. A declined roll has a line but no
 * number, and so has each move of a hand but the first.
 * @param {Replay} replay
 * @param {number} at
 */
export function rollsMade(replay, at = replay.steps.length) {
  let made = counts.get(replay);
  if (!made) {
    let count = replay.opening.length;
    made = [count, ...replay.steps.map(({ die }) => (die === null ? count : ++count))];
    counts.set(replay, made);
  }
  return made[at];
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
export function momentLabel(replay, at) {
  const number = rollsMade(replay, at);
  if (replay.steps[at - 1]?.die) return t("replay.roll", { number });
  return number ? t("replay.after_roll", { number }) : t("replay.before_first");
}
