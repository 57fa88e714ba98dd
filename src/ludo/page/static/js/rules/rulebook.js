// The rules of one game, in words and pictures.

import { loadPlan } from "../board/plan.js";
import { h, loadStyles } from "../dom.js";
import { t } from "../wording.js";
import { diagram } from "./diagrams.js";
import { sectionsUnder } from "./sections.js";

/**
 * @param {RuleSet} ruleSet
 * @param {"h2" | "h3"} heading the level of its sections' titles
 */
export async function rulebook(ruleSet, heading = "h3") {
  const [plan] = await Promise.all([loadPlan(ruleSet.board_name), loadStyles("rules/rules")]);
  const sections = sectionsUnder(ruleSet, plan.geometry).map(
    (section) =>
      section &&
      h(
        "section",
        {},
        h(
          "div",
          {},
          h(heading, {}, section.title),
          section.lines.map((line) => line && h("p", {}, line)),
        ),
        section.diagram &&
          h("figure", {}, diagram(section.diagram, plan, ruleSet), h("figcaption", {}, section.caption)),
      ),
  );
  // A long rule string wraps after its commas.
  const switches = ruleSet.rules.match(/[^,]+,?/g)?.flatMap((part) => [part, h("wbr")]);
  return h(
    "div",
    { class: "rulebook" },
    sections,
    h("small", {}, t("rules.rule_string"), " ", h("code", {}, switches)),
  );
}
