// What is drawn on the board for a while: a move's path, blockades, and bursts.

import { svg } from "../dom.js";
import { tile } from "./surface.js";

/** @import { Layout } from "./layout.js" */

const SPARKS = 10;
const BURST_MS = 650;

/**
 * A move's way, from where it starts to a frame on where it ends.
 * @param {Layout} layout
 * @param {Color} color
 * @param {Move} move
 * @param {"preview" | "last-move"} kind
 */
export function drawPath(layout, color, move, kind) {
  const steps = move.start === layout.landmarks.yard ? move.path : [move.start, ...move.path];
  const points = steps.map((step) => layout.point(color, step));
  const line = points.join(" ");
  return svg(
    "g",
    { class: kind, "data-color": color },
    svg("polyline", { class: "path-rim", points: line }),
    svg("polyline", { class: "path", points: line }),
    points.slice(0, -1).map(([cx, cy]) => svg("circle", { class: "hop", cx, cy, r: 0.15 })),
    tile(layout.point(color, move.end), "landing", 0.9),
  );
}

/**
 * @param {Layout} layout
 * @param {Color} color
 * @param {Move} move
 */
export const drawTarget = (layout, color, move) =>
  tile(layout.point(color, move.end), "target", 0.8, { "data-color": color });

/**
 * A low brick wall, under the pawns that make it.
 * @param {Point} at
 * @param {Color} color
 */
export const drawBlockade = ([x, y], color) =>
  svg(
    "g",
    { class: "blockade", "data-color": color, transform: `translate(${x} ${y}) scale(1.14)` },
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
