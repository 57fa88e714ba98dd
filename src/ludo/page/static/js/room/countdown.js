// The turn timer's display. It starts once the player's page has shown the turn, which the page reports.

import { isClosed, isMyTurn } from "../players.js";
import { announce } from "../ui/notices.js";
import { formatNumber, t } from "../wording.js";

/** @import { Session } from "../game/session.js" */

const TICK_MS = 250;
const WARN_AT_SECONDS = 5;
/** A turn that is over sooner is not reported, which keeps quick play within the socket's limit on messages. */
const SETTLE_MS = 300;

/** @param {Session} session */
function reportWhenShown(session) {
  let reported = "";
  let timer = 0;
  session.watch(() => {
    const { view, connected, isCaughtUp, clocks } = session;
    const state = connected && isCaughtUp && clocks.deadline !== null ? session.moment : "";
    if (state === reported) return;
    reported = state;
    clearTimeout(timer);
    if (state) timer = setTimeout(() => session.send({ type: "shown", seq: view.seq }), SETTLE_MS);
  });
}

/**
 * @param {Session} session
 * @param {HTMLElement} clock
 */
export function countDown(session, clock) {
  function tick() {
    const { clocks, view, isCaughtUp } = session;
    const limit = view.room.turn_seconds ?? 0;
    const left = Math.max(0, ((clocks.deadline ?? Infinity) - performance.now()) / 1000);
    // With more than the limit left, the player's page is still catching up, and the time has not begun.
    if (left > limit || !isCaughtUp || isClosed(view.room)) return clock.replaceChildren();
    const seconds = Math.ceil(left);
    clock.style.setProperty("--left", `${left / limit}turn`);
    if (clock.textContent === formatNumber(seconds)) return;
    clock.textContent = formatNumber(seconds);
    clock.setAttribute("aria-label", t("room.seconds_left", { count: seconds }));
    if (seconds === WARN_AT_SECONDS && isMyTurn(view)) announce(t("room.seconds_left", { count: seconds }));
  }
  const timer = setInterval(tick, TICK_MS);
  session.signal.addEventListener("abort", () => clearInterval(timer));
  session.watch(tick);
  reportWhenShown(session);
}
