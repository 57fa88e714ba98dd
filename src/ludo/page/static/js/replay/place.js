// Where the viewer is in a replay. The browser's history holds it, so that Back and a reload return there.

/**
 * @typedef {object} Place
 * @property {number} [at] the playhead
 * @property {number[]} [scrolls] of whatever may scroll
 * @property {string} [whose] the player whose findings show
 * @property {{entry: number, isQuiz: boolean, firstTries?: [number, boolean][]}} [lesson] which has an entry of its own in the history
 */

/** Browsers limit how often the history may be written. */
const NOTE_DELAY_MS = 400;

/** @returns {Place} */
export const place = () => history.state ?? {};

/** @param {Place} changes */
export const notePlace = (changes) => history.replaceState({ ...place(), ...changes }, "");

/**
 * @param {import("./playhead.js").Playhead} playhead
 * @param {HTMLElement[]} scrollers
 * @param {AbortSignal} signal
 */
export function keepPlace(playhead, scrollers, signal) {
  let timer = 0;
  /** Until the panel is filled, there is nothing to scroll back to. */
  let isFilled = false;

  function note() {
    clearTimeout(timer);
    if (signal.aborted || place().lesson) return;
    notePlace({ at: playhead.at, ...(isFilled && { scrolls: scrollers.map((each) => each.scrollTop) }) });
  }

  function noteSoon() {
    clearTimeout(timer);
    timer = setTimeout(note, NOTE_DELAY_MS);
  }

  function scrollBack() {
    const { scrolls = [] } = place();
    scrolls.forEach((top, index) => scrollers[index].scrollTo(0, top));
  }

  playhead.addEventListener("seek", noteSoon);
  for (const scroller of scrollers) scroller.addEventListener("scroll", noteSoon);
  const onClick = (/** @type {any} */ { target }) => target.closest("a[href]") && note();
  addEventListener("click", onClick, { capture: true, signal });
  return {
    note,
    scrollBack,
    onFilled() {
      if (!isFilled && scrollers.every((each) => !each.scrollTop)) scrollBack();
      isFilled = true;
    },
  };
}
