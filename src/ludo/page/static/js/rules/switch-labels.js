// What a house rule and its values are called.

import { anyRoll } from "../format.js";
import { formatNumber, t } from "../wording.js";
import { entryFaces } from "./entry-faces.js";

/** @param {string} value */
export const isCount = (value) => /^\d$/.test(value);

/**
 * A value as the picker offers it.
 * @param {string} name
 * @param {string} value
 */
export const optionLabel = (name, value) =>
  name !== "entry_rolls" && isCount(value)
    ? formatNumber(Number(value))
    : t(`switch.${name}.option.${value}`);

/**
 * A house rule that is in force.
 * @param {string} name
 * @param {string} value
 */
export function chipLabel(name, value) {
  if (name === "entry_rolls") {
    const faces = entryFaces(value);
    return faces ? t("switch.entry_rolls.chip", { rolls: anyRoll(faces) }) : t("switch.entry_rolls.chip.any");
  }
  return isCount(value)
    ? t(`switch.${name}.chip`, { number: Number(value) })
    : t(`switch.${name}.chip.${value}`);
}
