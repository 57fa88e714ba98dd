// The positions that have been tried, which can be stepped through. They all share one entry in the
// browser's history, so that Back leaves the board, and a reload keeps them.

import { analysisAddress } from "./address.js";

/**
 * @typedef {object} Stop
 * @property {string} [rules]
 * @property {string} [position] Without one, it is the server's example.
 * @property {Entry} [entry] the roll and the move that led here
 * @property {string} [edit] what was changed to get here. A run of one change is one stop.
 * @property {string[]} [rolls] as they were before a die was chosen, which may end a run of sixes. Only
 *   where a hand is one die.
 * @property {boolean} [isRolled] whether its dice were chosen here, and not left by the move before
 */

const MOST_STOPS = 400;
const RETRY_MS = 2000;

export class Line {
  /** @type {Stop[]} */
  stops;
  index = 0;
  /** The colour at the bottom left. @type {Color | null} */
  nearest = null;
  #signal;
  #retry = 0;

  /**
   * @param {Stop} first
   * @param {AbortSignal} signal
   */
  constructor(first, signal) {
    this.#signal = signal;
    this.stops = [first];
    const kept = history.state?.line;
    const stop = kept?.stops?.[kept.index];
    if (stop && stop.rules === first.rules && stop.position === first.position) Object.assign(this, kept);
  }

  get current() {
    return this.stops[this.index];
  }

  /** The moves since the position was last set up, as far as they have been tried. */
  get moves() {
    let first = this.index;
    while (this.stops[first].entry && first > 0) first--;
    const later = this.stops.slice(first + 1);
    const end = later.findIndex(({ entry }) => !entry);
    return later
      .slice(0, end < 0 ? undefined : end)
      .map(({ entry }, offset) => ({ entry: /** @type {Entry} */ (entry), index: first + 1 + offset }));
  }

  /** @param {number} index */
  goTo(index) {
    this.index = index;
    this.save();
  }

  /** What had been tried from here is dropped. @param {Stop} stop */
  add(stop) {
    const isSameEdit = stop.edit && stop.edit === this.current.edit;
    this.stops = [...this.stops.slice(0, this.index + (isSameEdit ? 0 : 1)), stop].slice(-MOST_STOPS);
    this.goTo(this.stops.length - 1);
  }

  /** The same stop, with another roll. @param {Stop} changes */
  amend(changes) {
    this.stops = [...this.stops.slice(0, this.index), { ...this.current, ...changes }];
    this.save();
  }

  save() {
    const { rules, position } = this.current;
    clearTimeout(this.#retry);
    if (this.#signal.aborted || !rules || !position) return;
    const line = { stops: this.stops, index: this.index, nearest: this.nearest };
    try {
      history.replaceState({ line }, "", analysisAddress(rules, position));
    } catch {
      // Safari refuses a burst of these, as from a key that is held down.
      this.#retry = setTimeout(() => this.save(), RETRY_MS);
    }
  }
}
