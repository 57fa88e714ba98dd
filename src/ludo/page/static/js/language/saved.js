// Which languages the static site can show with no network.

import { fileAddress } from "../dom.js";
import { OFFERED } from "./choice.js";

/** The service worker leaves this mark once it has all of a language. @param {string} language */
const isSaved = (language) => self.caches?.match(fileAddress(`text/${language}/saved`)).catch(() => false);

export async function savedLanguages() {
  const marks = await Promise.all(OFFERED.map(isSaved));
  return OFFERED.filter((_, index) => marks[index]);
}
