// The sheet on which each house rule is set.

import { h, loadStyles, refill } from "../dom.js";
import { fitsPawns, setSwitch, switchesOf, valuesOf } from "../home/draft.js";
import { button, field, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { isCount, optionLabel } from "./switch-labels.js";

/**
 * @param {import("../home/draft.js").Draft} draft
 * @param {Catalog} catalog
 * @param {(edit: () => unknown) => void} change makes an edit to the draft
 */
export async function showPicker(draft, catalog, change) {
  await loadStyles("rules/rules");
  const { dialog, body } = openDialog(t("switch.title"));

  /** @param {() => unknown} edit */
  function apply(edit) {
    change(edit);
    render();
  }

  /**
   * @param {string} name
   * @param {Switches} switches
   */
  function control(name, switches) {
    const values = valuesOf(draft, catalog, name).filter((value) => fitsPawns(name, value, switches));
    const set = (/** @type {string | boolean} */ chosen) =>
      apply(() => setSwitch(draft, catalog, name, String(chosen)));
    const words = { label: t(`switch.${name}.label`), help: t(`switch.${name}.help`) };
    if (values.includes("true")) return toggle(words, switches[name] === "true", set);
    const ordered = values.every(isCount) ? [...values].sort() : values;
    const options = ordered.map(
      (option) => /** @type {[string, string]} */ ([option, optionLabel(name, option)]),
    );
    return field(words, select(options, switches[name], set));
  }

  function render() {
    const switches = switchesOf(draft, catalog);
    refill(
      body,
      Object.keys(catalog.switches)
        .filter((name) => valuesOf(draft, catalog, name).length > 1)
        .map((name) => control(name, switches)),
    );
  }

  const reset = () => apply(() => (draft.changes = {}));
  const done = button(t("switch.done"), () => dialog.close(), { kind: "primary" });
  dialog.append(
    h(
      "div",
      { class: "sheet-foot" },
      h("div", { class: "row halves" }, button(t("switch.reset"), reset), done),
    ),
  );
  // The button that opened this sheet has been redrawn since.
  dialog.addEventListener("close", () =>
    document.querySelector(/** @type {"button"} */ ("[data-key=house]"))?.focus(),
  );
  render();
}
