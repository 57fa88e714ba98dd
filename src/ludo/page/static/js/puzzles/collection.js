// The puzzles, from files that scripts/page_data.py writes, so that they need neither a server nor Python.

import { fileAddress, LoadError } from "../dom.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} level
 * @property {string[]} themes
 *
 * @typedef {Graded & {after: Pick<Board, "pawns" | "blockades">}} Answer `after` has only the colours that move
 *
 * @typedef {object} Details
 * @property {RuleSet} ruleSet
 * @property {string} position
 * @property {ByColor<number[]>} pawns
 * @property {Color} turn
 * @property {number} die
 * @property {Spot[]} blockades
 * @property {number} games played out for each move
 * @property {Answer[]} ranked best first
 *
 * @typedef {Listed & Details} Puzzle
 * @typedef {{level: string, theme: string}} Filter An empty one takes any.
 * @typedef {Awaited<ReturnType<typeof loadCollection>>} Collection
 */

/** @type {Map<string, any>} */
const files = new Map();

/** @param {string} name */
async function dataFile(name) {
  try {
    if (!files.has(name))
      files.set(name, await (await fetch(fileAddress(`js/puzzles/data/${name}.json`))).json());
  } catch (cause) {
    throw new LoadError(name, { cause });
  }
  return files.get(name);
}

export async function loadCollection() {
  /** @type {{levels: string[], themes: string[], in_pack: number, rule_sets: Record<string, RuleSet>, puzzles: string[][]}} */
  const { levels, themes, in_pack, rule_sets, puzzles } = await dataFile("index");
  /** @type {Listed[]} */
  const all = puzzles.map(([id, level, ...themes]) => ({ id, level, themes }));

  /** @type {(puzzle: Listed, filter: Filter) => boolean} */
  const fits = (puzzle, { level, theme }) =>
    (!level || puzzle.level === level) && (!theme || puzzle.themes.includes(theme));

  return {
    levels,
    themes,
    all,
    /** @param {number} day since 1 January 1970 */
    daily: (day) => /** @type {Listed} */ (all.at(day % all.length)),

    /**
     * Those that fit, going back from one and ending with it. Going forward would give away the days to come.
     * @param {Filter} filter
     * @param {string} id
     */
    following(filter, id) {
      const index = all.findIndex((each) => each.id === id);
      return [...all.slice(index), ...all.slice(0, index)].reverse().filter((each) => fits(each, filter));
    },

    /**
     * @param {Listed} listed
     * @returns {Promise<Puzzle>}
     */
    async open(listed) {
      const { rules, ...details } = (await dataFile(String(Math.floor(all.indexOf(listed) / in_pack))))[
        listed.id
      ];
      return { ...listed, ...details, ruleSet: rule_sets[rules] };
    },
  };
}
