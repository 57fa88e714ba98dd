// A small picture of each board, which needs no geometry.

import { svg } from "../dom.js";

/** @type {(kind: string, d: string) => SVGElement} */
const path = (kind, d) => svg("path", { class: kind, d });

const ARM = "M-19-4.5H-4v9h-15z";
const RAMP = "M-15-1h11v2h-11zM-1 0-3.5-2.5v5z";
/** @type {Point[]} */
const SOCKETS = [
  [-14.3, -14.3],
  [-10.7, -10.7],
  [-10.7, -14.3],
  [-14.3, -10.7],
];

/** @type {(yard: string, waiting: number) => SVGElement[]} */
const cross = (yard, waiting) => [
  path("lane", ARM),
  path("ink", yard + RAMP),
  svg("circle", { class: "badge", cx: -12.5, cy: -12.5, r: 4.9 }),
  ...SOCKETS.slice(0, waiting).map(([cx, cy]) => svg("circle", { class: "ink", cx, cy, r: 0.4 })),
];

/** Red's part of each board, about the middle. @type {Record<string, (waiting: number) => SVGElement[]>} */
const PARTS = {
  cross: (waiting) => cross("M-18-18h11v11h-11z", waiting),
  six_arms: () => [
    path("lane", "M-19-3.5H-6v7h-13z"),
    path("ink", "M-15-.5H-6v1h-9zM-1.5 0-5-2v4zM-8.5-5-17.5-5-13-12.8z"),
  ],
  german: () => [
    path("beads lane", "M-17-5.6h.01m5.7 0h.01m5.7 0h.01m0-5.7h.01m0-5.7h.01M-17 0h.01"),
    path("beads ink", "M-17-17h.01m5 0h.01m0 5h.01m-5 0h.01M-11.3 0h.01m5.7 0h.01"),
  ],
  danish: (waiting) => cross("M-18-12.5a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0z", waiting),
};

/**
 * @param {string} name
 * @param {Catalog} catalog
 * @param {{waiting?: number, marks?: (color: Color) => SVGElement[]}} details how many pawns each yard shows,
 * and what else to draw on each colour's part, placed as on red's
 */
export function thumbnail(name, catalog, { waiting = SOCKETS.length, marks = () => [] } = {}) {
  const { colors } = catalog.boards[name];
  const parts = colors.map((color, seat) =>
    svg(
      "g",
      { "data-color": color, transform: `rotate(${(360 * seat) / colors.length})` },
      PARTS[name](waiting),
      marks(color),
    ),
  );
  return svg("svg", { class: "thumbnail", viewBox: "-22 -22 44 44", "aria-hidden": "true" }, parts);
}
