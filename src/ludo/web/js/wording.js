// The page's words, from the catalogue in text/. docs/wording.md says how to add a message.

import { fileAddress } from "./dom.js";

const TIMEOUT_MS = 15_000;

/** A message that counts has a form for each plural category. @type {Record<string, string | Record<string, string>>} */
const messages = {};
/** @type {Map<string, Promise<void>>} */
const sections = new Map();

/** The catalogue's language, as `Intl` names it. */
export let locale = "en";

/** A section could not be fetched. */
export class WordingError extends Error {}

/** @param {string} section */
async function fetchSection(section) {
  try {
    const address = fileAddress(`text/${document.documentElement.lang}/${section}.json`);
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const answer = await response.json();
    locale = answer.locale;
    Object.assign(messages, answer.messages);
  } catch (cause) {
    sections.delete(section);
    throw new WordingError(section, { cause });
  }
}

/** @param {string} section the first part of its messages' keys */
export function loadWording(section) {
  if (!sections.has(section)) sections.set(section, fetchSection(section));
  return /** @type {Promise<void>} */ (sections.get(section));
}

/**
 * A module, once the sections that it uses have loaded too.
 * @template M
 * @param {Promise<M>} module
 * @param {string[]} needed
 */
export const withWording = async (module, ...needed) =>
  (await Promise.all([module, ...needed.map(loadWording)]))[0];

/** @param {string} key */
export const hasMessage = (key) => Object.hasOwn(messages, key);

/** @type {Map<string, Intl.NumberFormat>} making one takes far longer than using it */
const numberFormats = new Map();

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
export function formatNumber(value, options = { useGrouping: false }) {
  const id = locale + JSON.stringify(options);
  const format = numberFormats.get(id) ?? new Intl.NumberFormat(locale, options);
  numberFormats.set(id, format);
  return format.format(value);
}

/**
 * Play goes on, but the console shows an error.
 * @param {string} name
 */
function missing(name) {
  reportError(new Error(`The wording lacks ${name}`));
  return name;
}

/**
 * A message with its places filled. `count` chooses among plural forms, and a `player` who is the reader
 * chooses the message KEY.you.
 * @param {string} key
 * @param {Record<string, string | number | Subject> & {count?: number, player?: Subject}} values
 */
export function t(key, values = {}) {
  const chosen = values.player?.isYou ? `${key}.you` : key;
  const message = messages[chosen] ?? missing(chosen);
  const form =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(locale).select(Number(values.count))] ?? message.other);
  return form.replace(/\{(\w+)\}/g, (place, name) => {
    const value = values[name] ?? missing(`${place} in ${chosen}`);
    if (typeof value === "number") return formatNumber(value);
    return typeof value === "string" ? value : value.name;
  });
}
