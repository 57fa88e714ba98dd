// What this browser remembers of its puzzles: which were tried, the two streaks, and the choice of theme.

import { recallFields, remember } from "../storage.js";

const KEY = "puzzles";
const DAY_MS = 86_400_000;

/** The local date, as days since 1 January 1970. */
export const dayOf = (date = new Date()) =>
  Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;

const FRESH = {
  /** By id: whether a puzzle that has been tried has been solved. @type {Record<string, boolean>} */
  solved: {},
  /** Puzzles in a row that were solved at the first try. */
  run: 0,
  bestRun: 0,
  /** Days in a row on which the daily puzzle was solved, up to `solvedDay`. */
  days: 0,
  solvedDay: 0,
  /** The last day whose answer was shown unsolved. */
  shownDay: 0,
  level: "",
  theme: "",
};

/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** It is read afresh each time, since another tab may have changed it. */
export const progress = () =>
  recallFields(KEY, FRESH, {
    solved: (value) => Object.getPrototypeOf(value) === Object.prototype,
    run: isCount,
    bestRun: isCount,
    days: isCount,
  });

/** @param {Partial<typeof FRESH>} changes */
export const changeProgress = (changes) => remember(KEY, { ...progress(), ...changes });

/**
 * Only the first try at a puzzle, ever, counts toward the run.
 * @param {string} id
 * @param {boolean} isRight
 */
export function noteTry(id, isRight) {
  const { solved, run: before, bestRun } = progress();
  const run = Object.hasOwn(solved, id) ? before : isRight ? before + 1 : 0;
  changeProgress({
    solved: { ...solved, [id]: isRight || solved[id] === true },
    run,
    bestRun: Math.max(bestRun, run),
  });
}

/** It stands until a whole day is missed. A traveller's date may go back by one. @param {number} day */
export function daysInARow(day) {
  const { days, solvedDay } = progress();
  return Math.abs(day - solvedDay) <= 1 ? days : 0;
}

/** @param {number} day */
export function noteDailySolved(day) {
  const { solvedDay, shownDay } = progress();
  if (![solvedDay, solvedDay - 1, shownDay].includes(day))
    changeProgress({ days: daysInARow(day) + 1, solvedDay: day });
}
