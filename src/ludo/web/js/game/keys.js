// The keyboard. A key presses whichever control names it in `aria-keyshortcuts`.

import { settings } from "../settings.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * @param {HTMLElement} table
 * @param {AbortSignal} signal
 */
export function listenForKeys(table, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const focused = /** @type {HTMLElement} */ (event.target);
    const adrift = focused.matches("body, .screen");
    const activates = event.key === " " || event.key === "Enter";
    // A key held down on the die must not go on to pick a pawn.
    if (event.repeat && activates) return event.preventDefault();
    const choices = [...table.querySelectorAll(/** @type {"button"} */ (".turn .choices button"))];
    if (event.key in ARROWS && choices.length && (adrift || focused.closest(".turn"))) {
      const index = choices.findIndex((choice) => choice === focused);
      choices.at(index < 0 ? 0 : (index + ARROWS[event.key]) % choices.length)?.focus();
      return event.preventDefault();
    }
    if (event.repeat || (activates ? !adrift : !settings.shortcuts)) return;
    const key = activates ? "Space" : event.key.toUpperCase();
    const control = [...table.querySelectorAll("button")].find(
      (button) => !button.hidden && button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key),
    );
    if (!control) return;
    event.preventDefault();
    control.click();
  }
  addEventListener("keydown", onKey, { signal });
}
