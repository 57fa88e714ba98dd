// The turn timer and a room's waits, on the clock of `performance.now`. They follow the server, not the animation.

/** @typedef {"player" | "host" | "lobby"} Wait */

export class GameClocks {
  /** When the turn timer runs out. @type {number | null} */
  deadline = null;
  /** @type {Waits | null} */
  #waits = null;
  /** @type {Set<Wait>} */
  #over = new Set();
  /** @type {number[]} */
  #timers = [];
  #onWaited;

  /** @param {() => void} onWaited called when a wait runs out */
  constructor(onWaited) {
    this.#onWaited = onWaited;
  }

  /** @param {Wait} wait */
  isOver = (wait) => this.#over.has(wait);

  /** @param {Clocks} clocks as they have just arrived */
  set({ time_left, waits }) {
    // A socket message can arrive before an older response.
    if (waits && this.#waits && waits.at < this.#waits.at) return;
    this.#waits = waits;
    this.deadline = time_left === null ? null : performance.now() + time_left * 1000;
    this.#over.clear();
    this.#timers.splice(0).forEach(clearTimeout);
    for (const wait of /** @type {Wait[]} */ (["player", "host", "lobby"])) {
      const seconds = waits?.[wait];
      if (seconds === 0) this.#over.add(wait);
      else if (seconds) this.#timers.push(setTimeout(() => this.#runOut(wait), seconds * 1000));
    }
  }

  /** @param {Wait} wait */
  #runOut(wait) {
    this.#over.add(wait);
    this.#onWaited();
  }
}
