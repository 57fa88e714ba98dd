// A small picture of each board, which needs no geometry.

import { svg } from "../dom.js";
import { glyph, STAR } from "./surface.js";

/** @type {(kind: string, d: string) => SVGElement} */
const path = (kind, d) => svg("path", { class: kind, d });

const YARD = "M-18-18h11v11h-11z";
const cross = () => [
  path("lane", "M-19-4.5H-4v9h-15z"),
  path("ink", `${YARD}M-15-1h11v2h-11zM-1 0-3.5-2.5v5z`),
];

/** Red's part of each board, about the middle. @type {Record<string, () => SVGElement[]>} */
const PARTS = {
  cross,
  six_arms: () => [
    path("lane", "M-19-3.5H-6v7h-13z"),
    path("ink", "M-15-.5H-6v1h-9zM-1.5 0-5-2v4zM-8.5-5-17.5-5-13-12.8z"),
  ],
  german: () => [
    path("beads lane", "M-17-5.6h.01m5.7 0h.01m5.7 0h.01m0-5.7h.01m0-5.7h.01M-17 0h.01"),
    path("beads ink", "M-17-17h.01m5 0h.01m0 5h.01m-5 0h.01M-11.3 0h.01m5.7 0h.01"),
  ],
  danish: () => [...cross(), glyph(STAR, [-12.5, -12.5], "badge", 0.5)],
};

/**
 * @param {string} name
 * @param {Catalog} catalog
 */
export function thumbnail(name, catalog) {
  const { colors } = catalog.boards[name];
  const parts = colors.map((color, seat) =>
    svg("g", { "data-color": color, transform: `rotate(${(360 * seat) / colors.length})` }, PARTS[name]()),
  );
  return svg("svg", { class: "thumbnail", viewBox: "-22 -22 44 44", "aria-hidden": "true" }, parts);
}
