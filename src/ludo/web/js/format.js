// Lists, percentages and ordinals, as the reader's language writes them.

import { formatNumber, locale, t } from "./wording.js";

/** @param {string[]} items */
export const allOf = (items) => new Intl.ListFormat(locale).format(items);

/** @param {string[]} items */
export const anyOf = (items) => new Intl.ListFormat(locale, { type: "disjunction" }).format(items);

/** A list with no "and". @param {string[]} items */
export const series = (items) => new Intl.ListFormat(locale, { type: "unit", style: "short" }).format(items);

/** @param {(string | false)[]} whole */
export const sentences = (whole) => whole.filter(Boolean).join(" ");

/** @param {number} share */
export const percent = (share, digits = 0) =>
  formatNumber(share, { style: "percent", minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} number */
export function ordinal(number) {
  const category = new Intl.PluralRules(locale, { type: "ordinal" }).select(number);
  return t(`common.ordinal.${category}`, { number });
}

/** The rolls of which any one will do. @param {number[]} faces */
export const anyRoll = (faces) => anyOf(faces.map(aRoll));

/** @param {number} face */
export const aRoll = (face) => t(`common.roll.${face}`);
