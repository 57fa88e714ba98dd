// A game with the strongest bots waits for their data, since it would otherwise stop where the signal does.

import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { engine } from "./engine.js";

/** Where nothing can be saved, the files are at least in Python's memory. */
const hasData = () => ["ready", "unkept"].includes(engine.condition.offline);

function progress() {
  const { offline, share } = engine.condition;
  if (offline === "broken") return t("device.bots_unsaved");
  const value = offline === "downloading" ? share : 0;
  return [
    t("device.downloading", { percent: percent(value) }),
    h("progress", { value, "aria-hidden": "true" }),
  ];
}

/**
 * Call it once Python has started, since only then is it known what is missing.
 * @param {string} from the address of the screen that asked for the game
 * @returns {Promise<boolean>} false if the player gave up waiting, or has gone elsewhere
 */
export async function waitForBots(from) {
  if (hasData()) return true;
  if (location.hash !== from) return false;
  const { dialog, body } = openDialog(t("device.bots_download.title"), "bots-download");
  const line = h("p", { class: "outcome" });
  const render = () => (hasData() ? dialog.close("done") : fill(line, progress()));
  body.append(h("p", {}, t("device.bots_download.help")), line);
  engine.addEventListener("change", render);
  render();
  engine.fetchAll();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  engine.removeEventListener("change", render);
  return dialog.returnValue === "done";
}
