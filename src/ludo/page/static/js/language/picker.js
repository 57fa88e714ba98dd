// The sheet that names each language in its own script.

import { isOnDevice } from "../api.js";
import { fileAddress, fill, h, LoadError, loadStyles } from "../dom.js";
import { remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { changeLanguage } from "./changing.js";
import { browsersLanguage, pickedLanguage } from "./choice.js";
import { savedLanguages } from "./saved.js";

/** @typedef {{language: string, name: string, direction: string}} Listed */

/** @returns {Promise<Listed[]>} */
async function fetchList() {
  try {
    return await (await fetch(fileAddress("text/languages.json"))).json();
  } catch (cause) {
    throw new LoadError("languages", { cause });
  }
}

/** @param {Listed} listed */
const ownName = ({ language, name, direction }) => h("b", { lang: language, dir: direction }, name);

export async function showPicker() {
  const [list, saved] = await Promise.all([
    fetchList(),
    isOnDevice && savedLanguages(),
    loadStyles("language/picker"),
  ]);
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

  /** @param {string} language */
  const needsNetwork = (language) =>
    saved && !saved.includes(language) && language !== document.documentElement.lang;

  /** @type {(language: string | null, words: Node[]) => Node} */
  function option(language, words) {
    const isPicked = language === (pickedLanguage() ?? null);
    const props = { type: "button", class: "button", value: language ?? "", "aria-pressed": `${isPicked}` };
    const onclick = (/** @type {any} */ event) => pick(language, event.currentTarget);
    const mark = needsNetwork(language ?? browsersLanguage())
      ? [icon("download"), h("span", { class: "unseen" }, t("language.needs_network"))]
      : isPicked && icon("check");
    return h("button", { ...props, onclick }, h("span", {}, words), mark);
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
    list.some(({ language }) => needsNetwork(language)) &&
      h("small", { class: "key" }, icon("download"), t("language.needs_network")),
    h("div", {}, h("p", {}, t("language.by_model")), h("small", {}, t("language.corrections"))),
  );
}
