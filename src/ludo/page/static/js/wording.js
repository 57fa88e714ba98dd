// The page's words, from the catalogues in text/. docs/languages.md says how to add a message.

import { fileAddress, LoadError, loadStyles } from "./dom.js";

const TIMEOUT_MS = 15_000;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const NOT_RIGHT_TO_LEFT = /[^\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc ]/;

/** @typedef {ReturnType<typeof emptyCatalogue>} Catalogue */

/** @param {string} language */
const emptyCatalogue = (language) => ({
  language,
  locale: "en",
  direction: "ltr",
  /** A message that counts has a form for each plural category. @type {Record<string, string | Record<string, string>>} */
  messages: {},
  /** The keys that the translation lacks. @type {string[]} */
  english: [],
  sections: /** @type {Map<string, Promise<void>>} */ (new Map()),
});

let catalogue = emptyCatalogue("en");

/** The catalogue's language and digits, as `Intl` names them. */
export let locale = "en";

/**
 * @param {string} section
 * @param {Catalogue} into
 * @returns {Promise<void>}
 */
async function fetchSection(section, into) {
  try {
    const address = fileAddress(`text/${into.language}/${section}.json`);
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const { messages, english, ...localeAndDirection } = await response.json();
    Object.assign(into, localeAndDirection);
    Object.assign(into.messages, messages);
    into.english.push(...english);
  } catch (cause) {
    into.sections.delete(section);
    throw new LoadError(section, { cause });
  }
}

/** @param {string} section the first part of its messages' keys */
function loadWording(section, into = catalogue) {
  if (!into.sections.has(section)) into.sections.set(section, fetchSection(section, into));
  return /** @type {Promise<void>} */ (into.sections.get(section));
}

/**
 * Switch to a language once all the sections in use have loaded in it. A failure changes nothing.
 * @param {string} language
 */
export async function setLanguage(language) {
  const next = emptyCatalogue(language);
  const unloaded = () => ["common", ...catalogue.sections.keys()].filter((name) => !next.sections.has(name));
  while (unloaded().length)
    await Promise.all([
      ...unloaded().map((section) => loadWording(section, next)),
      language !== "en" && loadStyles("language/scripts"),
    ]);
  catalogue = next;
  ({ locale } = next);
  const root = Object.assign(document.documentElement, { lang: language, dir: next.direction });
  root.dataset.script = new Intl.Locale(locale).maximize().script;
}

/**
 * A module, once the sections that it uses have loaded too.
 * @template M
 * @param {Promise<M>} module
 * @param {string[]} needed
 */
export const withWording = async (module, ...needed) =>
  (await Promise.all([module, ...needed.map((section) => loadWording(section))]))[0];

/** @param {string} key */
export const hasMessage = (key) => Object.hasOwn(catalogue.messages, key);

/** The language by whose grammar a message is written. @param {string} key */
export const localeOf = (key) => (catalogue.english.includes(key) ? "en" : locale);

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
 * Isolates text whose direction may differ from its sentence's. Text that has isolates is left alone.
 * @param {string} text
 */
export function isolated(text, direction = catalogue.direction) {
  const against = direction === "rtl" ? NOT_RIGHT_TO_LEFT : RIGHT_TO_LEFT;
  return against.test(text) && !text.includes("\u2069") ? `\u2068${text}\u2069` : text;
}

/**
 * Text that no catalogue has, from a newer server or the browser. Other languages say that it is in English.
 * @param {string} reason
 */
export const onlyInEnglish = (reason) =>
  catalogue.language === "en" ? reason : t("common.refused", { reason });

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
  const message = catalogue.messages[chosen] ?? missing(chosen);
  const grammar = localeOf(chosen);
  const form =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(grammar).select(Number(values.count))] ?? message.other);
  return form.replace(/\{(\w+)\}/g, (place, name) => {
    const value = values[name] ?? missing(`${place} in ${chosen}`);
    if (typeof value === "number") return formatNumber(value);
    return isolated(typeof value === "string" ? value : value.name, grammar === "en" ? "ltr" : undefined);
  });
}
