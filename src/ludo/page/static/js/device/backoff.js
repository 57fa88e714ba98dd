// When to try a failed download again.

const FIRST_MS = 2000;
const LONGEST_MS = 60_000;

/** Exponential backoff. */
export class Backoff {
  #retry;
  #delay = FIRST_MS;
  #timer = 0;

  /** @param {() => unknown} retry */
  constructor(retry) {
    this.#retry = retry;
  }

  /** Does nothing if a retry is due already. */
  schedule() {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      [this.#timer, this.#delay] = [0, Math.min(2 * this.#delay, LONGEST_MS)];
      this.#retry();
    }, this.#delay);
  }

  /** After progress, the next failure starts from the shortest wait. */
  reset() {
    this.#delay = FIRST_MS;
  }
}
