// A member's rating, game by game.

import { h, svg } from "../dom.js";
import { formatNumber, t } from "../wording.js";
import { dayOf } from "./words.js";

/** The scale's minimum span, so that a small change looks small. */
const LEAST_SPAN = 40;
const MOST_DOTS = 30;

/**
 * Round ratings that enclose these, the highest first.
 * @param {number[]} ratings
 */
function gridFor(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const rough = Math.max(high - low, LEAST_SPAN) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= rough) ?? 10);
  const [first, last] = [Math.floor((low - 1) / step), Math.ceil((high + 1) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (last - index) * step);
}

/** @param {ClubMemberView} member who has played */
export function ratingPlot({ history, first_rating, rating, games }) {
  const points = [{ games: 0, rating: first_rating }, ...history];
  const ratings = points.map((point) => point.rating);
  const grid = gridFor(ratings);
  const [top, bottom] = [grid[0], grid[grid.length - 1]];
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);
  const spots = points.map((point) => `${(100 * point.games) / games} ${y(point.rating)}`);
  const dots = spots.slice(spots.length > MOST_DOTS ? -1 : 1);
  const label = t("club.plot.spoken", {
    first: first_rating,
    rating,
    lowest: Math.min(...ratings),
    highest: Math.max(...ratings),
  });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "grid", d: grid.map((value) => `M0 ${y(value)}H100`).join("") }),
    svg("path", { class: "area", d: `M0 100L${spots.join("L")}V100z` }),
    svg("path", { class: "start", d: `M0 ${y(first_rating)}H100` }),
    svg("path", { class: "curve", d: `M${spots.join("L")}` }),
    svg("path", { class: "spots", d: dots.map((spot) => `M${spot}h.001`).join("") }),
  );
  const scale = grid.map((value) => h("span", {}, formatNumber(value)));
  const days = new Set([history[0], history[history.length - 1]].map(({ at }) => dayOf(at)));
  return h(
    "div",
    { class: "rating-plot", role: "img", "aria-label": label, dir: "ltr" },
    h("div", { class: "scale" }, scale),
    drawing,
    h(
      "div",
      { class: "days" },
      [...days].map((day) => h("span", { dir: "auto" }, day)),
    ),
  );
}
