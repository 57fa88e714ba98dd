// The rules page, for the rule string in the address.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/rules.js";
import { getRules } from "../api.js";
import { fill, h } from "../dom.js";
import { topBar } from "../ui/top-bar.js";
import { rulebook } from "./rulebook.js";

/** @param {HTMLElement} root */
export async function showRules(root, rules = "classic") {
  const ruleSet = await getRules(rules);
  const head = h(
    "div",
    {},
    h("h1", {}, text.title),
    h("p", { class: "muted" }, common.rulesName(ruleSet.rules)),
  );
  const back = h("a", { class: "button primary large", href: "#/" }, common.newGame);
  fill(
    root,
    topBar(),
    h("div", { class: "page rules-page stack" }, head, await rulebook(ruleSet, "h2"), back),
  );
  document.title = `${text.title} · ${common.product}`;
}
