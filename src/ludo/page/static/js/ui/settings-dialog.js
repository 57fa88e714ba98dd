// The sheet of preferences and keys.

import { isOnDevice } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { languageButton } from "../language/button.js";
import { changeSettings, settings, SPEEDS } from "../settings.js";
import { formatNumber, t } from "../wording.js";
import { segmented, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @import { Speed } from "../settings.js" */
/** @typedef {"system" | "light" | "dark"} Theme */
/** @typedef {"autoMove" | "autoRoll" | "sound" | "reactions" | "chances" | "shortcuts"} Toggle */

/** @type {Theme[]} */
const THEMES = ["system", "light", "dark"];
/** @type {Toggle[]} */
const TOGGLES = ["autoMove", "autoRoll", "sound", "reactions", "chances", "shortcuts"];

/** @returns {[caps: string[], job: string][]} */
const roomShortcuts = () => [
  [["E"], t("settings.keys.react")],
  [["O"], t("settings.keys.room")],
];

/** @returns {[caps: string[], job: string][]} */
const shortcuts = () => [
  [[t("common.key.space"), "R"], t("settings.keys.roll")],
  [[`${formatNumber(1)}–${formatNumber(8)}`], t("settings.keys.move")],
  [["←", "→"], t("settings.keys.preview")],
  [[t("common.key.enter")], t("settings.keys.play")],
  [["P"], t("settings.keys.pass")],
  [["U"], t("settings.keys.undo")],
  [["Y"], t("settings.keys.redo")],
  [["H"], t("settings.keys.hint")],
  [["L"], t("settings.keys.moves")],
  [["D"], t("settings.keys.dice")],
  [["B"], t("settings.keys.rules")],
  ...(isOnDevice ? [] : roomShortcuts()),
  [["G"], t("settings.keys.menu")],
  [["M"], t("settings.keys.mute")],
  [["?"], t("settings.keys.settings")],
];

export async function showSettings() {
  await loadStyles("ui/settings");
  /** @type {[Speed, string][]} */
  const speeds = /** @type {Speed[]} */ (Object.keys(SPEEDS)).map((speed) => [
    speed,
    t(`settings.speed.${speed}`),
  ]);
  /** @type {[Theme, string][]} */
  const themes = THEMES.map((theme) => [theme, t(`settings.theme.${theme}`)]);
  const toggles = TOGGLES.map((name) => {
    const words = { label: t(`settings.toggle.${name}.label`), help: t(`settings.toggle.${name}.help`) };
    return toggle(words, settings[name], (on) => changeSettings({ [name]: on }));
  });
  const keys = shortcuts().map(([caps, job]) =>
    h(
      "div",
      {},
      h("dt", {}, job),
      h(
        "dd",
        {},
        caps.map((cap) => h("kbd", {}, cap)),
      ),
    ),
  );
  fill(
    openDialog(t("common.settings")).body,
    languageButton(""),
    segmented(t("settings.speed"), speeds, settings.speed, (speed) => changeSettings({ speed })),
    segmented(t("settings.theme"), themes, settings.theme, (theme) => changeSettings({ theme })),
    toggles,
    h("h3", {}, t("settings.keys_title")),
    h("dl", { class: "keys" }, keys),
  );
}
