// The keyboard. A key presses whichever control names it in `aria-keyshortcuts`.

import { settings } from "../settings.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {KeyboardEvent} event */
export const activates = ({ key }) => key === " " || key === "Enter";

/** Whether the focus is on no control, so that the play may take it. @param {Element | null} focused */
export const isAdrift = (focused) => Boolean(focused?.matches("body, .screen, #status"));

/**
 * @param {HTMLElement} table
 * @param {AbortSignal} signal
 */
export function listenForKeys(table, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const focused = /** @type {HTMLElement} */ (event.target);
    const adrift = isAdrift(focused);
    // A key held down on the die must not go on to pick a pawn.
    if (event.repeat && activates(event)) return event.preventDefault();
    const choices = [...table.querySelectorAll(/** @type {"button"} */ (".choices button"))];
    if (event.key in ARROWS && choices.length && (adrift || focused.closest(".turn, .lesson"))) {
      const index = choices.findIndex((choice) => choice === focused);
      choices.at(index < 0 ? 0 : (index + ARROWS[event.key]) % choices.length)?.focus();
      return event.preventDefault();
    }
    if (event.repeat || (activates(event) ? !adrift : !settings.shortcuts)) return;
    const key = activates(event) ? "Space" : event.key.toUpperCase();
    const control = [...table.querySelectorAll("button")].find(
      (button) => !button.hidden && button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key),
    );
    if (!control) return;
    event.preventDefault();
    control.click();
  }
  addEventListener("keydown", onKey, { signal });
  // A click on a tool leaves the focus with the play, or Space would press that tool again.
  table.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".tools, .top-bar, .roster")) event.preventDefault();
  });
}
