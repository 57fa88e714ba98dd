// A double click is one press, even when its first half has already put another control under the pointer.

const DOUBLE_CLICK_MS = 400;

/** @param {HTMLElement[]} areas where a click plays */
export function ignoreSecondClicks(...areas) {
  let lastClick = -Infinity;
  /** @param {MouseEvent} event */
  function onClick(event) {
    // An early tap on the die, which does nothing, must not cost the player the next one.
    if (/** @type {Element} */ (event.target).closest('[aria-disabled="true"]')) return;
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) event.stopPropagation();
    else lastClick = event.timeStamp;
  }
  for (const area of areas) area.addEventListener("click", onClick, { capture: true });
}
