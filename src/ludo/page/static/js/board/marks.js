// What is drawn on the board for a while: a move's path, blockades, and bursts.

import { svg } from "../dom.js";
import { reachOf, rotated, shifted } from "./layout.js";
import { glyph, tile } from "./surface.js";

/** @import { Layout } from "./layout.js" */

const SPARKS = 10;
const BURST_MS = 650;

const BACK = "M-3-8-8-3-3 2M-8-3H2a5.5 5.5 0 0 1 0 11H-2";

/**
 * A bow from one point to another, bent away from the middle of the board.
 * @param {Layout} layout
 * @param {Point} from
 * @param {Point} to
 */
function drawFlight({ middle }, from, to) {
  /** @type {Point} */
  const way = [to[0] - from[0], to[1] - from[1]];
  const aside = rotated(way, 90);
  const outward = Math.sign(aside[0] * (from[0] - middle) + aside[1] * (from[1] - middle)) || 1;
  const bend = shifted(shifted(from, way, 0.5), aside, 0.25 * outward);
  const d = `M${from}Q${bend} ${to}`;
  return svg(
    "g",
    { class: "flight" },
    svg("path", { class: "path-rim", d }),
    svg("path", { class: "path", d }),
  );
}

/**
 * A move's path, from where it starts to a frame on the last square that it reaches. A jump, and the way
 * back to the yard, are flights.
 * @param {Layout} layout
 * @param {Color} color
 * @param {Move} move
 * @param {"preview" | "last-move"} kind
 */
export function drawPath(layout, color, move, kind) {
  const steps = move.start === layout.landmarks.yard ? move.path : [move.start, ...move.path];
  const points = steps.map((step) => layout.point(color, step));
  const [line, reach] = [points.join(" "), layout.point(color, reachOf(move))];
  return svg(
    "g",
    { class: kind, "data-color": color },
    svg("polyline", { class: "path-rim", points: line }),
    svg("polyline", { class: "path", points: line }),
    move.jump !== undefined && drawFlight(layout, points[points.length - 1], reach),
    move.sent_back_by && drawFlight(layout, reach, layout.point(color, move.end)),
    points
      .slice(0, move.jump ? undefined : -1)
      .map(([cx, cy]) => svg("circle", { class: "hop", cx, cy, r: 0.15 })),
    layout.look.square(layout, reach, "landing", 0.9),
  );
}

/**
 * @param {Layout} layout
 * @param {Color} color
 * @param {Move} move
 */
export const drawTarget = (layout, color, move) =>
  layout.look.square(layout, layout.point(color, reachOf(move)), "target", 0.8);

/**
 * A sign on the square from which a pawn would be sent back.
 * @param {Point} at
 */
export const drawWarning = ([x, y]) =>
  svg(
    "g",
    { class: "warning", transform: `translate(${x + 0.42} ${y + 0.3})` },
    svg("circle", { r: 0.36 }),
    glyph(BACK, [0, 0], "", 0.024),
  );

/**
 * A low brick wall, under the pawns that make it.
 * @param {Point} at
 * @param {Color} color
 * @param {number} slant of its square, in degrees
 */
export const drawBlockade = ([x, y], color, slant = 0) =>
  svg(
    "g",
    {
      class: "blockade",
      "data-color": color,
      transform: `translate(${x} ${y}) rotate(${slant}) scale(1.14)`,
    },
    tile([0, 0], "", 1.06, { rx: 0.14 }),
    svg("path", { d: "M-.5-.18h1M-.5.18h1M0-.5v.32M-.25-.18v.36M.25-.18v.36M0 .18v.32" }),
  );

/**
 * Sparks that fly from a point and are gone.
 * @param {SVGElement} layer
 * @param {Point} at
 * @param {Color} color
 */
export function burst(layer, [x, y], color) {
  const sparks = Array.from({ length: SPARKS }, (_, index) =>
    svg("path", { d: "M.62 0h.3", transform: `rotate(${(360 * index) / SPARKS})` }),
  );
  const rays = svg("g", { class: "burst", "data-color": color }, svg("circle", { r: 0.45 }), sparks);
  const node = svg("g", { transform: `translate(${x} ${y})` }, rays);
  layer.append(node);
  const frames = [
    { transform: "scale(.4)" },
    { opacity: 1, offset: 0.5 },
    { transform: "scale(2)", opacity: 0 },
  ];
  rays.animate(frames, { duration: BURST_MS, easing: "ease-out", fill: "forwards" });
  setTimeout(() => node.remove(), BURST_MS);
}
