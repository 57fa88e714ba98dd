// All that is needed to draw one board, fetched when that board is first wanted.

import { request } from "../api.js";
import { loadStyles } from "../dom.js";

/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Look how a board is printed, and how pawns stand on it
 * @property {(layout: Layout, color: Color) => Point[]} sockets where pawns wait in a yard
 * @property {number} yardScale of a pawn there
 * @property {number} trackScale
 * @property {Point[]} finishSpots forward and sideways of the last square
 * @property {number} finishScale
 * @property {(layout: Layout, at: Point, kind: string, size?: number) => SVGElement} square
 * @property {(layout: Layout, color: Color) => SVGElement[]} yard
 * @property {(layout: Layout, color: Color) => SVGElement[]} home the start, and the way from the lap's end
 * @property {(layout: Layout) => SVGElement[]} track
 * @property {number} [plateRows] how deep the rows of name plates are, along the top and the bottom
 * @property {string} [styles] an extra style sheet
 *
 * @typedef {{geometry: Geometry, look: Look}} Plan
 */

/** @type {Record<string, () => Promise<{look: Look}>>} */
const LOOKS = {
  cross: () => import("./looks/cross.js"),
  six_arms: () => import("./looks/six-arms.js"),
  german: () => import("./looks/german.js"),
  danish: () => import("./looks/danish.js"),
};

/** @type {Map<string, Geometry>} */
const geometries = new Map();

/**
 * @param {string} name
 * @returns {Promise<Plan>}
 */
export async function loadPlan(name) {
  const [geometry, { look }] = await Promise.all([
    geometries.get(name) ?? request(`internal/boards/${name}`),
    LOOKS[name](),
  ]);
  geometries.set(name, geometry);
  if (look.styles) await loadStyles(look.styles);
  return { geometry, look };
}
