// A room's turn timer and hints: set by whoever has the controls, shown to everyone.

import { h, refill } from "../dom.js";
import { sentences } from "../format.js";
import { field, select, toggle } from "../ui/controls.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { hasControls, mayOverrule } from "./rights.js";

const TIMERS = [0, 15, 30, 60, 120];

/** @param {Room} room */
const timerOf = ({ turn_seconds: count }) =>
  count ? t("room.summary.timer", { count }) : t("room.summary.no_timer");

/** @param {Room} room */
const summaryOf = (room) =>
  sentences([timerOf(room), room.coach ? t("room.summary.hints") : t("room.summary.no_hints")]);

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
    const { room } = session.view;
    const summary = summaryOf(room);
    const state = String([summary, hasControls(session), mayOverrule(session)]);
    if (state === shown) return;
    shown = state;
    if (!hasControls(session)) return refill(node, h("p", { class: "muted" }, summary));
    const current = room.turn_seconds ?? 0;
    const timers = [...new Set([...TIMERS, current])].map(
      (seconds) =>
        /** @type {[string, string]} */ ([
          String(seconds),
          seconds ? t("room.timer.seconds", { count: seconds }) : t("room.timer.off"),
        ]),
    );
    const timer = select(timers, String(current), (seconds) =>
      set({ turn_seconds: Number(seconds) || null }),
    );
    refill(
      node,
      mayOverrule(session)
        ? field({ label: t("room.timer.label"), help: t("room.timer.help") }, timer)
        : h("p", { class: "muted" }, timerOf(room)),
      toggle({ label: t("room.coach.label"), help: t("room.coach.help") }, room.coach, (coach) =>
        set({ coach }),
      ),
    );
  }

  session.watch(render, signal);
  return node;
}
