// A sign at the foot of whatever scrolls, for as long as there is more to see.

import { h } from "../dom.js";
import { mayMove } from "../settings.js";
import { icon } from "./icons.js";
import { t } from "../wording.js";

/** So much is only padding. */
const WORTH_SCROLLING_PX = 20;
const SHARE_TO_SCROLL = 0.8;

/**
 * @param {HTMLElement} scroller
 * @returns {HTMLElement} to stand last in the scroller, or just after it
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
  function update() {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    sign.hidden = below <= WORTH_SCROLLING_PX;
  }
  const sizes = new ResizeObserver(update);
  function watchContents() {
    sizes.disconnect();
    for (const node of [scroller, ...scroller.children]) sizes.observe(node);
  }
  watchContents();
  new MutationObserver(watchContents).observe(scroller, { childList: true });
  scroller.addEventListener("scroll", update);
  return h("div", { class: "more-below" }, sign);
}
