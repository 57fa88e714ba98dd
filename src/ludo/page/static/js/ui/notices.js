// Telling the player things: passing messages, and announcements for screen readers.

import { h, LoadError } from "../dom.js";
import { onlyInEnglish, t } from "../wording.js";

const TOAST_MS = 6000;
const KEPT_ANNOUNCEMENTS = 12;
/** At the table, a toast any taller reaches the names along the top of the board. */
const TALL_PX = 44;

const announcer = h("div", { id: "announcer", class: "unseen", role: "log", "aria-live": "polite" });
document.body.append(announcer);
addEventListener("wordingchange", () => announcer.replaceChildren());

/** @param {string} message */
export function announce(message) {
  announcer.append(h("p", {}, message));
  if (announcer.childElementCount > KEPT_ANNOUNCEMENTS) announcer.firstElementChild?.remove();
}

/**
 * Tell the styles whether a toast is tall, so that what it would half cover can make way.
 * @param {HTMLElement} node
 */
export const markIfTall = (node) => node.classList.toggle("tall", node.offsetHeight > TALL_PX);

/** @param {string} message */
export function toast(message) {
  document.querySelector(".toast[role=alert]")?.remove();
  const node = h("p", { class: "toast", role: "alert" }, message);
  // Anything outside an open dialog is dimmed, and hidden from screen readers.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(node);
  markIfTall(node);
  setTimeout(() => node.remove(), TOAST_MS);
}

/**
 * An error as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  // A module that could not be fetched fails with a TypeError in the browser's own words.
  const lacksModule = error instanceof TypeError && /module/i.test(error.message);
  if (lacksModule || error instanceof LoadError) return t("common.unloaded");
  if (!(error instanceof Error && error.message)) return t("common.offline");
  // The page's own errors are worded already, and have no name of their own.
  return error.name === "Error" ? error.message : onlyInEnglish(error.message);
}

/**
 * Wrap what a control does, so that it runs once at a time and a failure is shown.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} action
 */
export function guarded(action) {
  let running = false;
  return async (/** @type {A} */ ...args) => {
    if (running) return;
    running = true;
    try {
      await action(...args);
    } catch (error) {
      toast(explain(error));
    } finally {
      running = false;
    }
  };
}
