// A sign under whatever scrolls, for as long as there is more to see. It has a row of its own, and covers nothing.

import { h } from "../dom.js";
import { mayMove } from "../settings.js";
import { icon } from "./icons.js";
import { t } from "../wording.js";

/** So much is only padding. */
const WORTH_SCROLLING_PX = 20;
const SHARE_TO_SCROLL = 0.8;

/**
 * @param {HTMLElement} scroller
 * @returns {HTMLElement} to stand just after the scroller, in a flex column
 */
export function moreBelow(scroller) {
  const onclick = () =>
    scroller.scrollBy({
      top: SHARE_TO_SCROLL * scroller.clientHeight,
      behavior: mayMove() ? "smooth" : "auto",
    });
  // The keyboard scrolls by moving the focus, so this is not a tab stop.
  const sign = h(
    "button",
    { type: "button", tabindex: -1, hidden: true, onclick },
    t("common.more_below"),
    icon("back"),
  );
  const row = h("div", { class: "more-below", hidden: true }, sign);
  function update() {
    const overflow = scroller.scrollHeight - scroller.clientHeight;
    const scrolls = getComputedStyle(scroller).overflowY === "auto";
    // The row stays at the end of the scroll, or the content would jump.
    row.hidden = !scrolls || overflow - row.offsetHeight <= WORTH_SCROLLING_PX;
    sign.hidden = overflow - scroller.scrollTop <= WORTH_SCROLLING_PX;
  }
  // Not at once: the row changes the size that is being observed.
  const sizes = new ResizeObserver(() => requestAnimationFrame(update));
  function watchContents() {
    sizes.disconnect();
    for (const node of [scroller, ...scroller.children]) sizes.observe(node);
  }
  watchContents();
  new MutationObserver(watchContents).observe(scroller, { childList: true });
  scroller.addEventListener("scroll", update);
  return row;
}
