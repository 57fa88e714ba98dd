// What is drawn on the board for a while: a move's path, blockades, shut ramps and bursts.

import { svg } from "../dom.js";
import { dieFace } from "../ui/die.js";
import { reachOf, rotated, shifted } from "./layout.js";
import { CHEVRON, glyph, tile } from "./surface.js";

/** @import { Layout } from "./layout.js" */

const SPARKS = 10;
const BURST_MS = 650;

const BACK = "M-3-8-8-3-3 2M-8-3H2a5.5 5.5 0 0 1 0 11H-2";
const HATCH = "M-.4 0 0-.4M-.34.34.34-.34M0 .4.4 0";
const PADLOCK = "M-8-2H8V10H-8zM-4.5-2v-3.5a4.5 4.5 0 0 1 9 0V-2M0 2.5v3";
/** In cells. */
const DIE_SIZE = 1;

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
 * from there to the yard or the finish, are flights.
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
    (move.sent_back_by || move.is_carried) && drawFlight(layout, reach, layout.point(color, move.end)),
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
 * The die that a move spends, on the square where it lands.
 * @param {Point} at
 * @param {number} die
 */
export function drawDie([x, y], die) {
  const corner = { x: x - DIE_SIZE / 2, y: y - DIE_SIZE / 2, width: DIE_SIZE, height: DIE_SIZE };
  const face = svg("svg", { ...corner, viewBox: "0 0 24 24" }, [...dieFace(die).children]);
  return svg("g", { class: "landing-die", "data-die": die }, face);
}

/**
 * A hatched ramp behind a padlock, and an arrow that leads on past it.
 * @param {Layout} layout
 * @param {Color} color
 */
export function drawShutRamp(layout, color) {
  const { lap_end, finish, gap } = layout.landmarks;
  const [tip, beyond] = [layout.point(color, lap_end), layout.point(color, gap)];
  const [gate, ...rest] = Array.from({ length: finish - lap_end - 1 }, (_, index) =>
    layout.point(color, lap_end + 1 + index),
  );
  return svg(
    "g",
    { class: "shut-ramp", "data-color": color },
    glyph(CHEVRON, tip, "turn-in", 0.034, shifted(beyond, tip, -1)),
    [gate, ...rest].map((at) => layout.look.square(layout, at, "shutter", 0.94)),
    rest.map((at) => glyph(HATCH, at, "hatch", 1, layout.heading(color, lap_end))),
    glyph(PADLOCK, gate, "padlock", 0.04),
  );
}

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
