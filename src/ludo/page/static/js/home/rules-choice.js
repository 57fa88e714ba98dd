// The button that leads to the house rules.

import { button } from "../ui/controls.js";
import { t, withWording } from "../wording.js";
import { houseRulesOf } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** Makes an edit to the draft, and shows it. @typedef {(edit: () => unknown) => void} Change */

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {Change} change
 */
export function houseRulesButton(draft, catalog, change) {
  const changed = houseRulesOf(draft, catalog).length;
  const label = changed ? t("home.house_rules", { changed }) : t("common.house_rules");
  const pick = async () =>
    (await withWording(import("../rules/picker.js"), "switch")).showPicker(draft, catalog, change);
  return button(label, pick, { icon: "settings", "data-key": "house" });
}
