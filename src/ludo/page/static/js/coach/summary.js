// Each player's game as lines that add up: from their chance at the start to their result.

import { h } from "../dom.js";
import { avatar } from "../ui/bot-face.js";
import { formatNumber, t } from "../wording.js";
import { accuracyFigure, signed } from "./figures.js";
import { gradeTag } from "./option.js";

/** The minimum scale of the bars, in points, so that a little luck looks small. */
const LEAST_SCALE = 50;

/** @param {PlayerReview} player */
const linesOf = ({ points }) => /** @type {[AccountLine, number][]} */ (Object.entries(points));

/** The first and the last line are chances. Those between are changes to it. @param {AccountLine} line */
const isChange = (line) => line !== "start" && line !== "result";

/**
 * A gain after the middle, or a loss before it.
 * @param {number} points
 * @param {number} scale
 */
function swing(points, scale) {
  const bar = h("i", { class: points < 0 ? "loss" : "gain" });
  bar.style.inlineSize = `${(50 * Math.abs(points)) / scale}%`;
  return h("span", { class: "swing" }, bar);
}

/**
 * @param {PlayerReview} player
 * @param {number} scale
 * @param {boolean} isDecided whether there is a winner
 */
function account(player, scale, isDecided) {
  const rows = linesOf(player).map(([line, points]) =>
    h(
      "div",
      { "data-line": line },
      h("dt", {}, line === "result" && !isDecided ? t("review.chance_now") : t(`review.line.${line}`)),
      h(
        "dd",
        {},
        isChange(line) && swing(points, scale),
        h("b", {}, isChange(line) ? signed(points, formatNumber(Math.abs(points))) : formatNumber(points)),
      ),
    ),
  );
  return h("dl", { class: "account" }, rows);
}

/** @param {PlayerReview} player */
function gradeCounts({ accuracy, grades }) {
  const counts = /** @type {[Grade, number][]} */ (Object.entries(grades)).filter(([, count]) => count);
  const tags = counts.flatMap(([grade, count]) => [
    gradeTag(grade, t(`review.graded.${grade}`, { count })),
    " ",
  ]);
  if (accuracy === null) return h("p", { class: "grade-counts" }, t("review.no_choices"));
  const figure = h("b", {}, t("review.accuracy.figure", { percent: accuracyFigure(accuracy) }));
  return h("p", { class: "grade-counts" }, figure, " ", tags);
}

/**
 * @param {Review} review
 * @param {Color[]} colors in the order to show
 * @param {import("../replay/screen.js").Viewer} viewer
 * @param {boolean} isDecided
 */
export function summaryList({ players }, colors, { seats, names }, isDecided) {
  const changes = colors.flatMap((color) => linesOf(players[color]).filter(([line]) => isChange(line)));
  const scale = Math.max(LEAST_SCALE, ...changes.map(([, points]) => Math.abs(points)));
  const items = colors.map((color) =>
    h(
      "li",
      { "data-color": color },
      h(
        "h3",
        {},
        avatar(color, seats),
        h("bdi", {}, names[color]),
        " ",
        h("span", {}, t(`review.verdict.${players[color].verdict}`)),
      ),
      account(players[color], scale, isDecided),
      gradeCounts(players[color]),
    ),
  );
  return [
    h("ul", { class: "summary plain-list" }, items),
    h("p", {}, t("review.remainder")),
    scale > 100 && h("p", {}, t("review.over_hundred")),
  ];
}
