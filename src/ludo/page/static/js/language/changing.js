// Changing language in place: the screen is drawn again, and what was entered on it is put back.

import { setLanguage, t } from "../wording.js";

/** A select has all the properties of an input that are used here. @typedef {HTMLInputElement} Field */

const fields = () =>
  /** @type {Field[]} */ ([...document.querySelectorAll("#screen :is(input:not([type=file]), select)")]);

/** @param {Field} field */
const entryOf = ({ type, value, checked }) => ({ type, value, checked });

/** A screen has the same fields in any language. One may decide which follow it, so each is found anew. */
function putBack(/** @type {ReturnType<typeof entryOf>[]} */ entries) {
  entries.forEach(({ type, value, checked }, index) => {
    const field = fields()[index];
    if (field?.type !== type) return;
    if (type === "radio" || type === "checkbox") {
      if (field.value === value && field.checked !== checked && (checked || type === "checkbox"))
        field.click();
    } else if (field.value !== value) {
      field.value = value;
      for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
    }
  });
}

let lastChange = Promise.resolve();

/**
 * One at a time, so that the last request wins.
 * @param {string} language
 * @param {() => void} [onFetched]
 */
export function changeLanguage(language, onFetched) {
  async function change() {
    if (language === document.documentElement.lang) return onFetched?.();
    await setLanguage(language).catch((cause) => {
      throw new Error(t("common.language_unloaded"), { cause });
    });
    onFetched?.();
    const [entries, top] = [fields().map(entryOf), scrollY];
    await new Promise((drawn) => dispatchEvent(new CustomEvent("wordingchange", { detail: drawn })));
    putBack(entries);
    scrollTo(0, top);
  }
  return (lastChange = lastChange.then(change, change));
}
