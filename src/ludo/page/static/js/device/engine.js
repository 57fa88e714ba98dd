// The page's side of the worker: starts it, forwards requests, and tracks its progress.

/**
 * @typedef {"download" | "unable" | "crashed"} Failure
 * @typedef {object} Condition
 * @property {"idle" | "downloading" | "interrupted" | "starting" | "ready" | "failed"} state
 * @property {"due" | "downloading" | "broken" | "unkept" | "ready"} offline of the parts that are not needed at once
 * @property {number} share of the download that is under way
 * @property {Failure} failure the last
 * @typedef {Partial<Condition & {id: number, reply: string, game: string, frame: string, changed: string}>} Report
 */

/** Fires "change" for its condition, "frame" with an event of a game, and "changed" for another tab's work. */
class Engine extends EventTarget {
  /** @type {Condition} */
  condition = { state: "idle", offline: "due", share: 0, failure: "download" };
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, (reply: string | null) => void>} */
  #waiting = new Map();
  #asked = 0;

  get isAwaited() {
    return this.#waiting.size > 0;
  }

  /** Does nothing if the worker is running. */
  start() {
    if (this.#worker) return this.#worker;
    const worker = (this.#worker = new Worker(new URL("./worker/main.js", import.meta.url), {
      type: "module",
    }));
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = () =>
      this.condition.state === "ready" || this.#hear({ state: "failed", failure: "download" });
    this.#hear({ state: "downloading", share: 0 });
    return worker;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Blob | string} [payload]
   * @returns {Promise<import("../api.js").Reply | null>} null if the worker has failed
   */
  async ask(method, path, payload) {
    const id = ++this.#asked;
    const replying = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.start().postMessage({ id, method, path, payload });
    if (this.condition.state !== "ready") this.#emit("change");
    return JSON.parse(await replying);
  }

  /** Fetch the files that offline play still needs. */
  fetchAll() {
    const { state, offline } = this.condition;
    if (state === "interrupted") this.#worker?.postMessage("resume");
    if (state === "ready" && (offline === "due" || offline === "broken"))
      this.#worker?.postMessage("fetch all");
  }

  /** @param {Report} report */
  #hear({ id, reply, game, frame, changed, ...condition }) {
    if (id && reply) {
      this.#waiting.get(id)?.(reply);
      this.#waiting.delete(id);
    } else if (frame) this.#emit("frame", { game, frame });
    else if (changed) this.#emit("changed", changed);
    else {
      Object.assign(this.condition, condition);
      if (condition.state === "failed") this.#stop();
      this.#emit("change");
    }
  }

  /** Whatever was shown is stored, so the next request can simply start another. */
  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    for (const resolve of this.#waiting.values()) resolve(null);
    this.#waiting.clear();
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const engine = new Engine();
