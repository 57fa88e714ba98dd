// Lists, percentages and ordinals, as the reader's language writes them.

import { formatNumber, isolated, locale, localeOf, t } from "./wording.js";

/** @type {(items: string[], options?: Intl.ListFormatOptions) => string} */
const listOf = (items, options) =>
  new Intl.ListFormat(locale, options).format(items.map((item) => isolated(item)));

/** @param {string[]} items */
export const allOf = (items) => listOf(items);

/** @param {string[]} items */
export const anyOf = (items) => listOf(items, { type: "disjunction" });

/** A list with no "and". @param {string[]} items */
export const series = (items) => listOf(items, { type: "unit", style: "short" });

/** @param {(string | false)[]} whole */
export const sentences = (whole) => whole.filter(Boolean).join(" ");

/** @param {number} share */
export const percent = (share, digits = 0) =>
  formatNumber(share, { style: "percent", minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} number */
export function ordinal(number) {
  const category = new Intl.PluralRules(localeOf("common.ordinal.other"), { type: "ordinal" }).select(number);
  return t(`common.ordinal.${category}`, { number });
}

/** The rolls of which any one will do. @param {number[]} faces */
export const anyRoll = (faces) => anyOf(faces.map(aRoll));

/** @param {number} face */
export const aRoll = (face) => t(`common.roll.${face}`);
