// Lets the page's wording load under Node, from the catalogues that Python compiled.

import { setLanguage, withWording } from "../../../src/ludo/page/static/js/wording.js";
import { fromPython } from "./from-python.js";

export const languages = Object.keys(fromPython.wording);

globalThis.fetch = async (address) => {
  const [, language, section] = /(\w+)\/(\w+)\.json$/.exec(address);
  return new Response(fromPython.wording[language][section]);
};

// Another language also asks for style sheets.
globalThis.document = {
  documentElement: { dataset: {} },
  head: { append: (link) => link.dispatchEvent(new Event("load")) },
  createElement: () => Object.assign(new EventTarget(), { setAttribute() {}, replaceChildren() {} }),
};

export async function speak(language) {
  await setLanguage(language);
  await withWording(null, "move", "table");
}
