// The player's preferences, and the pace that follows from them.

import { onOtherTab, recallFields, remember } from "./storage.js";

/** @typedef {"relaxed" | "normal" | "fast" | "instant"} Speed */

/** How long everything takes at each speed, as a multiple of normal. @type {Record<Speed, number>} */
export const SPEEDS = { relaxed: 1.7, normal: 1, fast: 0.5, instant: 0 };

const DEFAULTS = {
  speed: /** @type {Speed} */ ("normal"),
  theme: "system",
  autoMove: true,
  autoRoll: false,
  sound: true,
  reactions: true,
  chances: false,
  shortcuts: true,
};

const stored = () =>
  recallFields("settings", DEFAULTS, {
    speed: (speed) => Object.keys(SPEEDS).includes(speed),
    theme: (theme) => ["light", "dark"].includes(theme),
  });

export const settings = stored();

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  remember("settings", { ...settings, ...changes });
  applyStoredSettings();
}

function applyStoredSettings() {
  Object.assign(settings, stored());
  applyTheme();
  dispatchEvent(new Event("settingschange"));
}
onOtherTab(applyStoredSettings);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
systemIsDark.addEventListener("change", applyTheme);

export function applyTheme() {
  const root = document.documentElement;
  const dark = settings.theme === "system" ? systemIsDark.matches : settings.theme === "dark";
  root.dataset.theme = dark ? "dark" : "light";
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}

/** The multiple of normal time to take. A hidden page takes none, since its timers are throttled. */
export const pace = () => (document.hidden ? 0 : SPEEDS[settings.speed]);

/** Whether things may hop, tumble and fly. Reduced motion keeps the pauses, so play can be followed. */
export const mayMove = () => !lessMotion.matches;

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const wait = (milliseconds) =>
  milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : Promise.resolve();
