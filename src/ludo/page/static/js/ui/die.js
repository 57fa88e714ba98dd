// A flat die face, for lists and name plates.

import { svg } from "../dom.js";
import { t } from "../wording.js";

/** The pips of each face, as places in a 3 × 3 grid read row by row. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const FACES = [1, 2, 3, 4, 5, 6];

/**
 * @param {number} face
 * @param {Color} [color]
 */
export function dieFace(face, color) {
  const pips = PIPS[face].map((place) =>
    svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.15 }),
  );
  const props = { class: "die-face", "data-color": color, viewBox: "0 0 24 24" };
  const outline = svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5.5 });
  return svg(
    "svg",
    { ...props, role: "img", "aria-label": t("common.die_showing", { face }) },
    outline,
    pips,
  );
}
