// The printed board, put together as its look says, and the small drawings that looks share.

import { svg } from "../dom.js";
import { formatNumber } from "../wording.js";
import { degreesOf, shifted } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Props } from "../dom.js" */

export const STAR = "M0-10 2.9-3.7 9.7-2.9 4.7 1.8 6 8.5 0 5.2-6 8.5-4.7 1.8-9.7-2.9-2.9-3.7z";
// Drawn, not typed, so that it is the same in every font.
export const LETTER_P = "M-3.5 7.5v-15h4.2a4.6 4.6 0 0 1 0 9.2h-4.2";
export const CHEVRON = "M-2.5-6 3.5 0-2.5 6";

/**
 * A rounded square about a point.
 * @param {Point} centre
 * @param {string} kind
 * @param {Props} props
 */
export const tile = ([x, y], kind, size = 0.92, props = {}) =>
  svg("rect", {
    class: kind,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    rx: 0.2,
    ...props,
  });

/**
 * A small drawing, given about the origin, put on a point.
 * @param {string} d
 * @param {Point} centre
 * @param {string} kind
 * @param {Point} heading
 */
export function glyph(d, [x, y], kind, scale = 0.032, heading = [1, 0]) {
  return svg("path", {
    class: kind,
    d,
    transform: `translate(${x} ${y}) rotate(${degreesOf(heading)}) scale(${scale})`,
  });
}

/**
 * It is centred by `dy`, since WebKit misplaces the central baseline of so small a font.
 * @param {Point} centre
 * @param {number} space of the ramp
 */
export const rampNumber = ([x, y], space) =>
  svg("text", { class: "ramp-number", x, y, dy: ".36em" }, formatNumber(space));

/**
 * @param {Layout} layout
 * @param {number[]} safeSquares
 * @returns {{node: SVGGElement, homes: Map<Color, SVGGElement>}} the drawing, and each colour's part
 */
export function drawSurface(layout, safeSquares) {
  const { look, colors, geometry, landmarks } = layout;
  const homes = colors.map((color) => {
    const parts = [...look.yard(layout, color), ...look.home(layout, color)];
    return /** @type {const} */ ([color, svg("g", { class: "home", "data-color": color }, parts)]);
  });
  const starts = colors.map((color) => String(layout.point(color, landmarks.start)));
  const stars = safeSquares.map((square) => {
    const at = layout.placed(geometry.track[square]);
    return starts.includes(String(at))
      ? glyph(STAR, shifted(at, [0.25, 0.25]), "safe on-start", 0.016)
      : glyph(STAR, at, "safe");
  });
  const node = svg(
    "g",
    {},
    look.track(layout),
    homes.map(([, home]) => home),
    stars,
  );
  return { node, homes: new Map(homes) };
}
