// A rule string as a short name.

import { t } from "../wording.js";

/** @param {string} rules as the server spells them */
export function rulesName(rules) {
  const [preset, ...changes] = rules.split(",");
  if (preset.includes("=")) return t("common.house_rules");
  return changes.length ? t(`common.preset.${preset}.changed`) : t(`common.preset.${preset}.rules`);
}
