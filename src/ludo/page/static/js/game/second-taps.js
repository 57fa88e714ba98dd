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
