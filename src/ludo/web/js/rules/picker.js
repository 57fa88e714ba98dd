// The sheet on which each house rule is set.

import { getRules } from "../api.js";
import { h, loadStyles, refill } from "../dom.js";
import { rulesOf, setSwitch } from "../home/draft.js";
import { button, field, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { explain } from "../ui/notices.js";
import { t } from "../wording.js";
import { isCount, optionLabel } from "./switch-labels.js";

/**
 * @param {import("../home/draft.js").Draft} draft
 * @param {Catalog} catalog
 * @param {(edit: () => unknown) => void} change makes an edit to the draft
 */
export async function showPicker(draft, catalog, change) {
  await loadStyles("rules");
  const { dialog, body } = openDialog(t("switch.title"));
  const problem = h("p", { class: "problem", role: "alert" });

  /** The server alone knows which switches contradict each other. */
  async function check() {
    const rules = rulesOf(draft);
    const message = await getRules(rules).then(() => "", explain);
    if (rules === rulesOf(draft)) problem.textContent = message;
  }

  /** @param {string} name */
  function control(name) {
    const values = catalog.switches[name];
    const value = draft.changes[name] ?? catalog.presets[draft.preset][name];
    const set = (/** @type {string | boolean} */ chosen) => {
      change(() => setSwitch(draft, catalog, name, String(chosen)));
      check();
    };
    const words = { label: t(`switch.${name}.label`), help: t(`switch.${name}.help`) };
    if (values.includes("true")) return toggle(words, value === "true", set);
    const ordered = values.every(isCount) ? [...values].sort() : values;
    const options = ordered.map(
      (option) => /** @type {[string, string]} */ ([option, optionLabel(name, option)]),
    );
    return field(words, select(options, value, set));
  }

  function reset() {
    change(() => (draft.changes = {}));
    render();
  }

  function render() {
    refill(body, Object.keys(catalog.switches).map(control));
    check();
  }

  const done = button(t("switch.done"), () => dialog.close(), { kind: "primary" });
  dialog.append(
    h(
      "div",
      { class: "sheet-foot" },
      problem,
      h("div", { class: "row halves" }, button(t("switch.reset"), reset), done),
    ),
  );
  // The button that opened this sheet has been redrawn since.
  dialog.addEventListener("close", () =>
    document.querySelector(/** @type {"button"} */ ("[data-key=house]"))?.focus(),
  );
  render();
}
