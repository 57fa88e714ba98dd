// The static site's replacement for the game socket. It also triggers the bots' moves.

import { hasCode, request } from "../api.js";
import { explain } from "../ui/notices.js";
import { engine } from "./engine.js";
import { showTrouble } from "./progress.js";

const RETRY_MS = 3000;

/** @type {import("../game/socket.js").Follow} */
export function followOnDevice(id, listener, signal) {
  let [isWorking, isDue, retry] = [false, false, 0];
  let heard = listener.after();

  async function catchUpAndPlay() {
    await request(`games/${id}/follow`, { json: { after: heard } });
    while (!signal.aborted && (await request(`games/${id}/bot`, { json: {} })).acted) showTrouble("");
    showTrouble("");
  }

  async function work() {
    isDue = true;
    if (isWorking) return;
    isWorking = true;
    clearTimeout(retry);
    try {
      while (isDue && !signal.aborted) {
        isDue = false;
        await catchUpAndPlay();
      }
    } catch (error) {
      if (signal.aborted) return;
      if (hasCode(error, "not_found")) return listener.onMessage({ type: "deleted" });
      showTrouble(explain(error));
      retry = setTimeout(work, RETRY_MS);
    } finally {
      isWorking = false;
    }
  }

  /** @param {any} event */
  function onFrame({ detail: { game, frame } }) {
    const message = game === id && JSON.parse(frame);
    if (!message || message.seq <= heard) return;
    heard = message.seq;
    listener.onMessage(message);
    work();
  }

  engine.addEventListener("frame", onFrame, { signal });
  engine.addEventListener("changed", (/** @type {any} */ event) => event.detail === id && work(), { signal });
  // A suspended tab may have missed another tab's message.
  document.addEventListener("visibilitychange", () => document.hidden || work(), { signal });
  signal.addEventListener("abort", () => showTrouble(""));
  work();
  // A failure shows when a bot is to move.
  request(`games/${id}/prepare`, { json: {} }).catch(() => {});
  return { reopen: work, send() {} };
}
