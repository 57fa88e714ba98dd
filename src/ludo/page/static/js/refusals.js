// The server's refusals in the page's words.

import { COLORS } from "./board/layout.js";
import { allOf, anyOf, anyRoll, sentences } from "./format.js";
import { colorInSentence, colorName } from "./players.js";
import { formatNumber, hasMessage, t } from "./wording.js";

/** @typedef {{reason: string, values: Record<string, any>}} Refusal */

/** The numbers in these are written as in a record, which has only Latin digits. */
const QUOTING = [
  "die_ends_sixes",
  "die_has_no_move",
  "die_not_in_hand",
  "extra_out_of_range",
  "first_roll_differs",
  "newer_format",
  "not_a_record",
  "too_many_sixes",
  "too_many_tries",
  "unknown_format",
];

/** @param {Refusal} refusal @returns {Refusal[]} */
const causesOf = ({ values }) => [values.cause ?? values.causes ?? []].flat();

/** @param {Refusal} refusal @returns {boolean} */
export const isKnown = (refusal) =>
  hasMessage(`refusal.${refusal.reason}`) && causesOf(refusal).every(isKnown);

/** @param {any} item */
function itemName(item) {
  if (typeof item === "number") return formatNumber(item);
  return COLORS.includes(item) ? colorInSentence(item) : item;
}

/**
 * The places that one value can fill. A user's own text is left as it is.
 * @param {string} name
 * @param {any} value
 * @returns {Record<string, string | number>}
 */
function placesFrom(name, value) {
  if (name === "cause" || name === "causes")
    return { [name]: sentences([value].flat().map(refusalSentence)) };
  if (name === "color") return { color: colorInSentence(value), Color: colorName(value) };
  if (name.endsWith("_color")) return { [name]: colorInSentence(value) };
  if (name === "limit") return { limit: formatNumber(value, { useGrouping: true }) };
  if (!Array.isArray(value)) return { [name]: value };
  const items = value.map(itemName);
  if (name === "players") return { players: allOf(items) };
  if (name === "colors") return { colors: anyOf(items), all_colors: allOf(items) };
  if (name === "needs") return { needs: anyOf(items), rolls: anyRoll(value) };
  return { [name]: anyOf(items) };
}

/**
 * @param {Refusal} refusal
 * @returns {string}
 */
export function refusalSentence({ reason, values }) {
  const filled = Object.entries(values).map(([name, value]) =>
    QUOTING.includes(reason) && typeof value === "number" ? { [name]: `${value}` } : placesFrom(name, value),
  );
  const places = Object.assign({}, ...filled);
  const refusal = t(`refusal.${reason}`, { ...places });
  return values.line ? t("refusal.at_line", { line: values.line, refusal }) : refusal;
}
