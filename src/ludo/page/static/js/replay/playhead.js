// Where a replay stands, and whether it is playing. Nothing here touches the document.

import { pace, wait } from "../settings.js";

/** How many times faster than normal a replay can play. */
const RATES = [1, 2, 4];
/** How long a line stays before the next, in milliseconds at normal speed. */
const READ_LINE_MS = 480;

/** Fires "seek" whenever `at` is set, and "change" after that and when `playing` or `rate` changes. */
export class Playhead extends EventTarget {
  /** How many lines of the record have been played. */
  at = 0;
  playing = false;
  rate = RATES[0];
  /** Incremented whenever playing stops, which ends the running loop. */
  #run = 0;
  #present;
  #isHalfway;

  /**
   * @param {number} length the record's lines
   * @param {(at: number, speed: number) => Promise<void>} present shows a line, at once if `speed` is 0
   * @param {(at: number) => boolean} isHalfway between two dice that were thrown together
   */
  constructor(length, present, isHalfway) {
    super();
    this.length = length;
    this.#present = present;
    this.#isHalfway = isHalfway;
  }

  /** @param {() => void} listener called now, and on every change */
  watch(listener) {
    this.addEventListener("change", listener);
    listener();
  }

  /**
   * Stop playing and go to a line.
   * @param {number} at
   * @param {number} speed above 0, the line is acted out
   */
  seek(at, speed = 0) {
    this.pause();
    this.#go(Math.max(0, Math.min(this.length, at)), speed);
  }

  forward() {
    if (this.at < this.length) this.seek(this.#next(1), pace());
  }

  back() {
    this.seek(this.#next(-1));
  }

  /** @param {1 | -1} way */
  #next(way) {
    const at = this.at + way;
    return at < this.length && this.#isHalfway(at) ? at + way : at;
  }

  pause() {
    this.#run++;
    if (!this.playing) return;
    this.playing = false;
    this.#emit("change");
  }

  async play() {
    if (this.at === this.length) this.seek(0);
    const run = ++this.#run;
    this.playing = true;
    while (run === this.#run && this.at < this.length) {
      await this.#go(this.#next(1), 1 / this.rate);
      if (this.at < this.length) await wait(READ_LINE_MS / this.rate);
    }
    if (run === this.#run) this.pause();
  }

  nextRate() {
    this.rate = RATES[(RATES.indexOf(this.rate) + 1) % RATES.length];
    this.#emit("change");
  }

  /**
   * @param {number} at
   * @param {number} speed
   */
  #go(at, speed) {
    this.at = at;
    this.#emit("seek");
    this.#emit("change");
    return this.#present(at, speed);
  }

  /** @param {string} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
