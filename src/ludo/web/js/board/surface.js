// The printed board: yards, track, start squares, ramps, finish, and the safe squares in force.

import { svg } from "../dom.js";
import { SHAPES } from "../ui/icons.js";
import { formatNumber } from "../wording.js";
import { COLORS } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Props } from "../dom.js" */

export const STAR = "M0-10 2.9-3.7 9.7-2.9 4.7 1.8 6 8.5 0 5.2-6 8.5-4.7 1.8-9.7-2.9-2.9-3.7z";
// Drawn, not typed, so that it is the same in every font.
export const LETTER_P = "M-3.5 7.5v-15h4.2a4.6 4.6 0 0 1 0 9.2h-4.2";
const DISH_SIZE = 3.94;
const CHEVRON = "M-2.5-6 3.5 0-2.5 6";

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
  const degrees = (Math.atan2(heading[1], heading[0]) * 180) / Math.PI;
  return svg("path", {
    class: kind,
    d,
    transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})`,
  });
}

/**
 * @param {Point} centre
 * @param {number} space of the ramp
 */
export const rampNumber = ([x, y], space) => svg("text", { class: "ramp-number", x, y }, formatNumber(space));

/**
 * @param {Layout} layout
 * @param {Color} color
 */
function drawYard(layout, color) {
  const { yard_size } = layout.geometry;
  const [cx, cy] = layout.dish(color);
  const sockets = layout
    .sockets(color)
    .flatMap(([x, y]) => [
      svg("circle", { class: "socket", cx: x, cy: y - 0.14, r: 0.78 }),
      glyph(SHAPES[color], [x, y - 0.14], "socket-shape", 0.028),
    ]);
  return [
    tile(layout.yard(color), "yard", yard_size - 0.14, { rx: 0.62, fill: `url(#field-${color})` }),
    tile(layout.yard(color), "turn-ring", yard_size - 0.46, { rx: 0.48 }),
    tile([cx, cy + 0.07], "dish-shadow", DISH_SIZE, { rx: 1 }),
    tile([cx, cy], "dish", DISH_SIZE, { rx: 1 }),
    ...sockets,
  ];
}

/**
 * @param {Layout} layout
 * @param {Color} color
 */
function drawRamp(layout, color) {
  const { lap_end, finish } = layout.landmarks;
  const heading = layout.heading(color, lap_end);
  /** @type {SVGElement[]} */
  const parts = [glyph(CHEVRON, layout.point(color, lap_end), "turn-in", 0.034, heading)];
  for (let step = lap_end + 1; step < finish; step++) {
    const at = layout.point(color, step);
    parts.push(
      tile(at, "painted"),
      glyph(SHAPES[color], at, "ramp-shape", 0.034),
      rampNumber(at, step - lap_end),
    );
  }
  const wedge = glyph("M-.2 0-1.36-1.16V1.16z", [layout.middle, layout.middle], "finish", 1, heading);
  return [...parts, wedge, rampNumber(layout.point(color, finish), finish - lap_end)];
}

/**
 * @param {Layout} layout
 * @param {number[]} safeSquares
 * @returns {{node: SVGGElement, homes: Map<Color, SVGGElement>}} the drawing, and each colour's part
 */
export function drawSurface(layout, safeSquares) {
  const track = layout.geometry.track.map((cell) => layout.centre(cell));
  const starts = COLORS.map((color) => layout.point(color, layout.landmarks.start));
  const homes = COLORS.map((color, index) => {
    const start = [tile(starts[index], "painted"), glyph(LETTER_P, starts[index], "start-letter")];
    const home = svg(
      "g",
      { class: "home", "data-color": color },
      drawYard(layout, color),
      drawRamp(layout, color),
      start,
    );
    return /** @type {const} */ ([color, home]);
  });
  const stars = safeSquares.map((square) => {
    const [x, y] = track[square];
    const onStart = starts.some((start) => start[0] === x && start[1] === y);
    return onStart ? glyph(STAR, [x + 0.25, y + 0.25], "safe on-start", 0.016) : glyph(STAR, [x, y], "safe");
  });
  const squares = track.map((at) => tile(at, "square"));
  const node = svg(
    "g",
    {},
    squares,
    homes.map(([, home]) => home),
    stars,
  );
  return { node, homes: new Map(homes) };
}
