// The keyboard, and taps that were not meant. A key presses whichever control names it in `aria-keyshortcuts`.

import { settings } from "../settings.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {KeyboardEvent} event */
export const activates = ({ key }) => key === " " || key === "Enter";

/** Each script's digits stand in order from its zero. @param {number} code @returns {number} */
const digitAt = (code) => (/\p{Nd}/u.test(String.fromCodePoint(code - 1)) ? digitAt(code - 1) + 1 : 0);

/**
 * The shortcut that a press stands for: what it types, or else what is printed on that key of a US keyboard.
 * AZERTY's digits need Shift, and Arabic and Indic layouts have no Latin letters.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code, shiftKey }) {
  if (/^\p{Nd}$/u.test(key)) return String(digitAt(key.codePointAt(0) ?? 0) % 10);
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  if (/^[ -~]$/.test(key)) return key.toUpperCase();
  if (key === "؟" || (code === "Slash" && shiftKey)) return "?";
  return code.startsWith("Key") ? code.slice(-1) : key.toUpperCase();
}

/** Whether the focus is on no control, so that the game may move it. @param {Element | null} focused */
export const isFocusOnNoControl = (focused) => Boolean(focused?.matches("body, .screen, #status"));

/**
 * @param {HTMLElement} table
 * @param {AbortSignal} signal
 */
export function listenForKeys(table, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const focused = /** @type {HTMLElement} */ (event.target);
    const adrift = isFocusOnNoControl(focused);
    // A key held down on the die must not go on to pick a pawn.
    if (event.repeat && activates(event)) return event.preventDefault();
    const choices = [...table.querySelectorAll(/** @type {"button"} */ (".throws button, .choices button"))];
    if (event.key in ARROWS && choices.length && (adrift || focused.closest(".turn, .lesson"))) {
      const index = choices.findIndex((choice) => choice === focused);
      const isTurned = /Left|Right/.test(event.key) && getComputedStyle(choices[0]).direction === "rtl";
      choices.at(index < 0 ? 0 : (index + ARROWS[event.key] * (isTurned ? -1 : 1)) % choices.length)?.focus();
      return event.preventDefault();
    }
    if (event.repeat || (activates(event) ? !adrift : !settings.shortcuts)) return;
    const key = activates(event) ? "Space" : shortcutOf(event);
    const control = [...table.querySelectorAll("button")].find(
      (button) => !button.hidden && button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key),
    );
    if (!control) return;
    event.preventDefault();
    control.click();
  }
  addEventListener("keydown", onKey, { signal });
  // A click on a tool leaves the focus on the game, or Space would press that tool again.
  table.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".tools, .top-bar, .roster")) event.preventDefault();
  });
}

// A tap can bring up a control where the finger still is. A second tap there was not meant for it.

/** Longer than a slow double tap, and shorter than it takes to read a new control. */
const SECOND_TAP_MS = 600;
const FINGER_PX = 40;

/** @param {AbortSignal} signal */
export function ignoreTapsOnNewControls(signal) {
  let isTouch = false;
  /** @type {{x: number, y: number, at: number, control: Element} | undefined} */
  let last;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = /** @type {Element} */ (event.target).closest("a, button:enabled, label, .board");
    // A click that a key or a script made has no count.
    if (!isTouch || !event.detail || !control) return;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    if (last && at - last.at < SECOND_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX) {
      const isUnderLastTap = control.contains(document.elementFromPoint(last.x, last.y));
      if (isUnderLastTap && control !== last.control) {
        event.stopPropagation();
        return event.preventDefault();
      }
    }
    last = { x, y, at, control };
  }

  // Not every browser says of a click what made it.
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), {
    capture: true,
    signal,
  });
  addEventListener("click", onClick, { capture: true, signal });
}
