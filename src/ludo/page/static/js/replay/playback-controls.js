// The buttons and keys that move through a replay.

import { fill, h, svg } from "../dom.js";
import { listenForKeys } from "../game/keys.js";
import { pace } from "../settings.js";
import { t } from "../wording.js";

/** @import { Playhead } from "./playhead.js" */
/** @import { Timeline } from "./timeline.js" */

const GLYPHS = {
  start: "M6 6v12M18 6.5v11L10 12z",
  back: "M14.5 6l-6 6 6 6",
  play: "M8.5 5.5v13L19 12z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  forward: "M9.5 6l6 6-6 6",
  end: "M18 6v12M6 6.5v11l8-5.5z",
  mark: "M6 21V4M6 5h12l-3 4 3 4H6",
};

/** @param {keyof typeof GLYPHS} name */
const glyph = (name) =>
  svg(
    "svg",
    { class: "icon", "data-glyph": name, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: GLYPHS[name] }),
  );

/** @param {string} key as `aria-keyshortcuts` names it */
const keyCap = (key) =>
  ({
    ArrowLeft: "←",
    ArrowRight: "→",
    Space: t("common.key.space"),
    Home: t("common.key.home"),
    End: t("common.key.end"),
  })[key] ?? key;

/**
 * A control that keeps the focus when it has nothing left to do.
 * @param {Node} face
 * @param {string} key as `aria-keyshortcuts` names it
 * @param {() => void} action
 */
function control(face, key, action) {
  const shown = h("span", {}, face);
  const hint = h("kbd", { "aria-hidden": "true" }, keyCap(key));
  const onclick = () => node.getAttribute("aria-disabled") !== "true" && action();
  /** @type {HTMLButtonElement} */
  const node = h(
    "button",
    { type: "button", class: "icon-button", "aria-keyshortcuts": key, onclick },
    shown,
  );
  /** @type {(label: string, usable?: boolean) => void} */
  const describe = (label, usable = true) => {
    node.title = label;
    node.setAttribute("aria-label", label);
    node.setAttribute("aria-disabled", String(!usable));
  };
  return { node, hint, shown, describe };
}

/**
 * @param {Playhead} playhead
 * @param {Timeline} timeline
 */
export function createPlaybackControls(playhead, timeline) {
  const nextMark = () => timeline.chart.marks.find((mark) => mark.at > playhead.at)?.at;
  const rate = control(h("b"), "S", () => playhead.nextRate());
  const start = control(glyph("start"), "Home", () => playhead.seek(0));
  const back = control(glyph("back"), "ArrowLeft", () => playhead.back());
  const play = control(glyph("play"), "Space", () => (playhead.playing ? playhead.pause() : playhead.play()));
  const forward = control(glyph("forward"), "ArrowRight", () => playhead.forward());
  const end = control(glyph("end"), "End", () => playhead.seek(playhead.length));
  const mark = control(glyph("mark"), "N", () => playhead.seek(nextMark() ?? playhead.at, pace()));
  play.node.classList.add("play-pause");

  /** @type {boolean | undefined} */
  let wasPlaying;
  function update() {
    const { at, length, playing } = playhead;
    rate.shown.textContent = t("replay.rate", { rate: playhead.rate });
    rate.describe(t("replay.change_rate", { rate: playhead.rate }));
    start.describe(t("replay.start"), at > 0);
    back.describe(t("replay.back"), at > 0);
    // Replacing the glyph under a pressed pointer would lose the click.
    if (playing !== wasPlaying) fill(play.shown, glyph(playing ? "pause" : "play"));
    wasPlaying = playing;
    play.describe(playing ? t("replay.pause") : t("replay.play"), length > 0);
    forward.describe(t("replay.forward"), at < length);
    end.describe(t("replay.end"), at < length);
    mark.describe(timeline.chart.nextMark, nextMark() !== undefined);
  }
  playhead.watch(update);
  const controls = [rate, start, back, play, forward, end, mark].map(({ node, hint }) =>
    h("div", {}, node, hint),
  );
  return { node: h("div", { class: "transport" }, controls), update };
}

/**
 * The table's keys, and besides them the arrows, Home and End, which repeat while held.
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export function listenForPlaybackKeys(screen, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const focused = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || focused.closest("dialog, .lesson, fieldset"))
      return;
    const onScrubber = focused.matches(".scrubber");
    if (onScrubber ? event.key !== " " || event.repeat : !/^(Arrow(Left|Right)|Home|End)$/.test(event.key))
      return;
    const key = onScrubber ? "Space" : event.key;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (screen.querySelector(`[aria-keyshortcuts="${key}"]`))?.click();
  }
  addEventListener("keydown", onKey, { signal });
  listenForKeys(screen, signal);
}
