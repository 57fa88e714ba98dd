// Each player's luck, and what their mistakes cost.

import { h } from "../dom.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";
import { wholePoints } from "./figures.js";
import { gradeTag } from "./option.js";

/** The shortest that the bars' scale may be, so that a little luck looks little. */
const LEAST_SCALE = 0.5;

/** @param {number} luck */
function luckLabel(luck) {
  const count = wholePoints(luck);
  if (luck < 0) return count ? t("review.luck.took", { count }) : t("review.luck.took_little");
  return count ? t("review.luck.gave", { count }) : t("review.luck.gave_little");
}

/** @param {number} cost */
function costLabel(cost) {
  const count = wholePoints(cost);
  if (count) return t("review.cost.points", { count });
  return cost ? t("review.cost.little") : t("review.cost.none");
}

/**
 * A gain to the right of the middle, or a loss to its left.
 * @param {string} words
 * @param {number} amount
 * @param {number} scale
 */
function swing(words, amount, scale) {
  const bar = h("i", { class: amount < 0 ? "loss" : "gain" });
  bar.style.width = `${(50 * Math.abs(amount)) / scale}%`;
  return h("p", { class: "swing" }, words, h("span", {}, bar));
}

/**
 * @param {Review} review
 * @param {Color[]} colors in the order to show
 * @param {Record<Color, string>} names
 */
export function summaryList({ players }, colors, names) {
  const amounts = colors.flatMap((color) => [Math.abs(players[color].luck), players[color].cost]);
  const scale = Math.max(LEAST_SCALE, ...amounts);
  const items = colors.map((color) => {
    const { luck, verdict, cost, grades } = players[color];
    const counts = /** @type {[Grade, number][]} */ (Object.entries(grades)).filter(([, count]) => count);
    return h(
      "li",
      { "data-color": color },
      h(
        "h3",
        {},
        emblem(color),
        h("bdi", {}, names[color]),
        " ",
        h("span", {}, t(`review.verdict.${verdict}`)),
      ),
      swing(luckLabel(luck), luck, scale),
      swing(counts.length ? costLabel(cost) : t("review.cost.no_choices"), -cost, scale),
      h(
        "p",
        { class: "grade-counts" },
        counts.flatMap(([grade, count]) => [gradeTag(grade, t(`review.graded.${grade}`, { count })), " "]),
      ),
    );
  });
  return [h("ul", { class: "summary plain-list" }, items), scale > 1 && h("p", {}, t("review.over_hundred"))];
}
