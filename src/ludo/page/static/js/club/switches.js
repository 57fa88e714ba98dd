// A toggle for a setting that is stored on the server.

import { toggle } from "../ui/controls.js";
import { explain, toast } from "../ui/notices.js";

/**
 * It follows the club, and springs back if a change is refused. Quick flips are sent in their order.
 * @param {import("./feed.js").ClubFeed} feed
 * @param {{label: string, help: string}} words
 * @param {(club: ClubView) => boolean} isOn
 * @param {(on: boolean) => Promise<unknown>} set
 */
export function liveSwitch(feed, words, isOn, set, signal = feed.signal) {
  /** @type {Promise<unknown>} */
  let sent = Promise.resolve();
  let unanswered = 0;
  const node = toggle(words, false, async (on) => {
    unanswered++;
    await (sent = sent.then(() => set(on)).catch((error) => toast(explain(error))));
    unanswered--;
    update();
  });
  const input = /** @type {HTMLInputElement} */ (node.querySelector("input"));
  const update = () => unanswered || (input.checked = isOn(feed.view));
  feed.watch(update, signal);
  return node;
}
