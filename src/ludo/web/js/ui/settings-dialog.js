// The sheet of preferences and keys.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/settings.js";
import { fill, h, loadStyles } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { segmented, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

export async function showSettings() {
  await loadStyles("settings");
  const names = /** @type {(keyof typeof text.toggles)[]} */ (Object.keys(text.toggles));
  const keys = text.keys.map(([caps, job]) =>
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
    openDialog(common.settings).body,
    segmented(text.speed, Object.entries(text.speeds), settings.speed, (speed) =>
      changeSettings({ speed: /** @type {typeof settings.speed} */ (speed) }),
    ),
    segmented(text.theme, Object.entries(text.themes), settings.theme, (theme) => changeSettings({ theme })),
    names.map((name) => toggle(text.toggles[name], settings[name], (on) => changeSettings({ [name]: on }))),
    h("h3", {}, text.keysTitle),
    h("dl", { class: "keys" }, keys),
  );
}
