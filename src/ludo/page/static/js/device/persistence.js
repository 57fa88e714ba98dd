// Whether the browser has promised to keep the games. Without that, it may clear them to make room.

import { savedIds } from "../saved.js";
import { recall, remember } from "../storage.js";

const WARNED = "storage-warned";

/** Fires "change". */
class Persistence extends EventTarget {
  isPromised = false;

  /** Whether there is a game to lose, and the player has not yet taken note of that. */
  get needsWarning() {
    return !this.isPromised && savedIds().length > 0 && !recall(WARNED);
  }

  async check() {
    this.#settle(await navigator.storage?.persisted?.().catch(() => false));
  }

  /** Firefox prompts, so call it only when there is something to keep. */
  async ask() {
    this.#settle(await navigator.storage?.persist?.().catch(() => false));
  }

  stopWarning() {
    remember(WARNED, true);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean | undefined} isPromised */
  #settle(isPromised) {
    this.isPromised = Boolean(isPromised);
    this.dispatchEvent(new Event("change"));
  }
}

export const persistence = new Persistence();

// A browser is readier to promise for a site that is installed.
addEventListener("appinstalled", () => persistence.ask());
