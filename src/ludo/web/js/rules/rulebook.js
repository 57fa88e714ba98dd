// The rules of one game, in words and pictures.

import { getCatalog } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { t } from "../wording.js";
import { diagram } from "./diagrams.js";
import { sectionsUnder } from "./sections.js";

/**
 * @param {RuleSet} ruleSet
 * @param {"h2" | "h3"} heading the level of its sections' titles
 */
export async function rulebook({ rules, switches, safe_squares }, heading = "h3") {
  const [{ geometry }] = await Promise.all([getCatalog(), loadStyles("rules")]);
  const sections = sectionsUnder(switches, geometry.landmarks).map(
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
          h(
            "figure",
            {},
            diagram(section.diagram, geometry, safe_squares),
            h("figcaption", {}, section.caption),
          ),
      ),
  );
  return h(
    "div",
    { class: "rulebook" },
    sections,
    h("small", {}, t("rules.rule_string"), " ", h("code", {}, rules)),
  );
}
