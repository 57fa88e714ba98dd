// How a player's rolls compare with what a fair die does.

import { FACES } from "../ui/die.js";

const SIX = 6;
const NO_SIX = 5 / 6;

/**
 * @param {number[]} faces in the order rolled
 * @returns {{counts: number[], longest: number, current: number}} a count for each face, and the longest
 *   and the latest run without a six
 */
export function tally(faces) {
  let [longest, current] = [0, 0];
  for (const face of faces) {
    current = face === SIX ? 0 : current + 1;
    longest = Math.max(longest, current);
  }
  return { counts: FACES.map((wanted) => faces.filter((face) => face === wanted).length), longest, current };
}

/**
 * The exact chance that a fair die goes `run` rolls or more without a six, somewhere in so many rolls.
 * @param {number} run
 * @param {number} rolls
 */
export function chanceOfRun(run, rolls) {
  if (run > rolls) return 0;
  const dry = NO_SIX ** run;
  // seen[n] is that chance within n rolls. A first such run that ends on roll n follows a six,
  // before which there was none.
  const seen = new Float64Array(rolls + 1);
  seen[run] = dry;
  for (let n = run + 1; n <= rolls; n++) seen[n] = seen[n - 1] + ((1 - seen[n - run - 1]) * dry) / SIX;
  return seen[rolls];
}
