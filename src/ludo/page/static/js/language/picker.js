// The sheet that names each language in its own script.

import { fileAddress, fill, h, loadStyles } from "../dom.js";
import { remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t, WordingError } from "../wording.js";
import { changeLanguage } from "./changing.js";
import { browsersLanguage, pickedLanguage } from "./choice.js";

/** @typedef {{language: string, name: string, direction: string}} Listed */

/** @returns {Promise<Listed[]>} */
async function fetchList() {
  try {
    return await (await fetch(fileAddress("text/languages.json"))).json();
  } catch (cause) {
    throw new WordingError("languages", { cause });
  }
}

/** @param {Listed} listed */
const ownName = ({ language, name, direction }) => h("b", { lang: language, dir: direction }, name);

export async function showPicker() {
  const [list] = await Promise.all([fetchList(), loadStyles("language/picker")]);
  const { dialog, body } = openDialog(t("common.language"), "language-picker");
  dialog.querySelector("h2")?.prepend(icon("globe"));

  /** `null` leaves it to the browser. */
  const pick = guarded(async (/** @type {string | null} */ language, /** @type {Element} */ control) => {
    control.setAttribute("aria-busy", "true");
    try {
      await changeLanguage(language ?? browsersLanguage(), () => remember("language", language));
      dialog.close();
    } finally {
      control.removeAttribute("aria-busy");
    }
  });

  /** @type {(language: string | null, words: Node[]) => Node} */
  function option(language, words) {
    const isPicked = language === (pickedLanguage() ?? null);
    const props = { type: "button", class: "button", value: language ?? "", "aria-pressed": `${isPicked}` };
    const onclick = (/** @type {any} */ event) => pick(language, event.currentTarget);
    return h("button", { ...props, onclick }, h("span", {}, words), isPicked && icon("check"));
  }

  const browsers = list.filter(({ language }) => language === browsersLanguage()).map(ownName);
  fill(
    body,
    h(
      "div",
      { class: "languages" },
      list.map((each) => option(each.language, [ownName(each)])),
      option(null, [h("small", {}, t("language.automatic")), ...browsers]),
    ),
    h("div", {}, h("p", {}, t("language.by_model")), h("small", {}, t("language.corrections"))),
  );
}
