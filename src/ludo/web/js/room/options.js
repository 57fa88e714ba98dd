// A room's turn timer and hints: set by the host, shown to everyone.

import { text } from "../../text/en/room.js";
import { h, refill } from "../dom.js";
import { field, select, toggle } from "../ui/controls.js";
import { explain, toast } from "../ui/notices.js";

const TIMERS = [0, 15, 30, 60, 120];

/**
 * @param {import("../game/session.js").Session} session
 * @param {AbortSignal} signal
 */
export function roomOptions(session, signal) {
  const node = h("div", { class: "stack" });
  let shown = "";

  /** @param {object} changes */
  const set = (changes) =>
    session.call("settings", changes).catch((error) => {
      toast(explain(error));
      shown = "";
      render();
    });

  function render() {
    const { room, you } = session.view;
    const summary = text.optionsSummary(room.turn_seconds, room.coach);
    if (summary === shown) return;
    shown = summary;
    if (!you.host) return refill(node, h("p", { class: "muted" }, summary));
    const current = room.turn_seconds ?? 0;
    const timers = [...new Set([...TIMERS, current])].map(
      (seconds) => /** @type {[string, string]} */ ([String(seconds), text.seconds(seconds)]),
    );
    const timer = select(timers, String(current), (seconds) =>
      set({ turn_seconds: Number(seconds) || null }),
    );
    refill(
      node,
      field(text.timer, timer),
      toggle(text.coach, room.coach, (coach) => set({ coach })),
    );
  }

  session.watch(render, signal);
  return node;
}
