// The rules page, for the rule string and the players in the address.

import { getRules } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { rulesName } from "./name.js";
import { rulebook } from "./rulebook.js";

/** @param {HTMLElement} root */
export async function showRules(root, rules = "classic", players = "red yellow") {
  const ruleSet = await getRules(rules, players);
  const head = h(
    "div",
    {},
    h("h1", {}, t("rules.title")),
    h("p", { class: "muted" }, rulesName(ruleSet.rules)),
  );
  const practice = h("a", { class: "button", href: "#/practice" }, icon("die"), t("rules.practice"));
  const back = h("a", { class: "button primary large", href: "#/" }, t("common.new_game"));
  fill(
    root,
    topBar(),
    h("div", { class: "page rules-page stack" }, head, practice, await rulebook(ruleSet, "h2"), back),
  );
  document.title = `${t("rules.title")} · ${t("common.product")}`;
}
