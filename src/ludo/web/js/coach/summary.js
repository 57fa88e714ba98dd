// Each player's luck, and what their mistakes cost.

import { text } from "../../text/en/review.js";
import { h } from "../dom.js";
import { emblem } from "../ui/icons.js";
import { gradeTag } from "./option.js";

/** The shortest that the bars' scale may be, so that a little luck looks little. */
const LEAST_SCALE = 0.5;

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
    const { luck, cost, grades } = players[color];
    const counts = /** @type {[Grade, number][]} */ (Object.entries(grades)).filter(([, count]) => count);
    return h(
      "li",
      { "data-color": color },
      h("h3", {}, emblem(color), h("bdi", {}, names[color]), " ", h("span", {}, text.luckVerdict(luck))),
      swing(text.luck(luck), luck, scale),
      swing(text.cost(cost, counts.length > 0), -cost, scale),
      h(
        "p",
        { class: "grade-counts" },
        counts.flatMap(([grade, count]) => [gradeTag(grade, text.gradeCount(grade, count)), " "]),
      ),
    );
  });
  return [h("ul", { class: "summary plain-list" }, items), scale > 1 && h("p", {}, text.overHundred)];
}
