// The sheet on which each house rule is set.

import { h, loadStyles, refill } from "../dom.js";
import { allOf, sentences } from "../format.js";
import { fitsPawns, setSwitch, switchesOf, valuesOf } from "../home/draft.js";
import { button, field, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { chipLabel, isCount, optionLabel } from "./switch-labels.js";

/**
 * The rules in force that refuse some values of a switch, each with the values that it leaves.
 * @param {Switches} switches
 * @param {Catalog} catalog
 * @param {string} name
 */
const limitsOn = (switches, catalog, name) =>
  Object.entries(switches).flatMap(([by, value]) => {
    const allowed = catalog.allowed_with[`${by}=${value}`]?.[name];
    return allowed ? [{ by, allowed }] : [];
  });

/**
 * @param {import("../home/draft.js").Draft} draft
 * @param {Catalog} catalog
 * @param {(edit: () => unknown) => void} change makes an edit to the draft
 */
export async function showPicker(draft, catalog, change) {
  await loadStyles("rules/rules");
  const { dialog, body } = openDialog(t("switch.title"));

  // It stays in the foot, so that it is in sight and is read out wherever the other switches are.
  const news = h("p", { class: "also-changed", role: "status" });

  /**
   * @param {() => unknown} edit
   * @param {string} [chosen] the switch that it sets
   */
  function apply(edit, chosen) {
    const before = switchesOf(draft, catalog);
    change(edit);
    const after = switchesOf(draft, catalog);
    const others = Object.keys(after).filter((name) => name !== chosen && after[name] !== before[name]);
    const rules = allOf(others.map((name) => t(`switch.${name}.label`)));
    news.textContent = chosen && others.length ? t("switch.also_changed", { rules }) : "";
    render();
  }

  /**
   * @param {string} name
   * @param {Switches} switches
   */
  function control(name, switches) {
    const values = valuesOf(draft, catalog, name).filter((value) => fitsPawns(name, value, switches));
    const limits = limitsOn(switches, catalog, name);
    const open = values.filter((value) => limits.every(({ allowed }) => allowed.includes(value)));
    const set = (/** @type {string | boolean} */ chosen) =>
      apply(() => setSwitch(draft, catalog, name, String(chosen)), name);
    const notes = limits.map(({ by }) => {
      const rule = chipLabel(by, switches[by]);
      return open.length > 1 ? t("switch.limited_by", { rule }) : t("switch.fixed_by", { rule });
    });
    const words = { label: t(`switch.${name}.label`), help: sentences([t(`switch.${name}.help`), ...notes]) };
    const ordered = values.every(isCount) ? [...values].sort() : values;
    const options = () =>
      ordered.map((option) => /** @type {[string, string]} */ ([option, optionLabel(name, option)]));
    const row = values.includes("true")
      ? toggle(words, switches[name] === "true", set)
      : field(words, select(options(), switches[name], set));
    for (const option of row.querySelectorAll("option")) option.disabled = !open.includes(option.value);
    row.querySelector("input, select")?.toggleAttribute("disabled", limits.length > 0 && open.length < 2);
    return row;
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
      news,
      h("div", { class: "row halves" }, button(t("switch.reset"), reset), done),
    ),
  );
  // The button that opened this sheet has been redrawn since.
  dialog.addEventListener("close", () =>
    document.querySelector(/** @type {"button"} */ ("[data-key=house]"))?.focus(),
  );
  render();
}
