// The pawns' artwork and the gradients, defined once for every board on the page.

import { svg } from "../dom.js";
import { SHAPES } from "../ui/icons.js";
import { COLORS } from "./layout.js";

const BODY = "M15 22c0 8-4 12-8.5 17.5C3 44 9 49 20 49s17-5 13.5-9.5C29 34 25 30 25 22z";
const COLLAR = { cx: 20, cy: 25.5, rx: 8.5, ry: 3.2 };
const HEAD_PLACE = "translate(20 14.5) scale(1.02)";

/**
 * @param {Color} color
 * @param {number[]} offsets of the light, plain and deep shades
 */
const shades = (color, offsets) =>
  ["-light", "", "-deep"].map((shade, index) =>
    svg("stop", { offset: offsets[index], "stop-color": `var(--${color}${shade})` }),
  );

/** @param {Color} color */
function definitions(color) {
  const head = { d: SHAPES[color], transform: HEAD_PLACE };
  const edge = { stroke: `var(--${color}-edge)`, "stroke-width": 1.1 };
  const rim = { fill: "#fff", stroke: "#fff", "stroke-width": 4.4, "stroke-linejoin": "round" };
  const shine = { fill: "none", stroke: "#fff", "stroke-linecap": "round" };
  return [
    svg("radialGradient", { id: `head-${color}`, cx: 0.36, cy: 0.3, r: 0.85 }, shades(color, [0, 0.45, 1])),
    svg("linearGradient", { id: `body-${color}`, y2: 0.25 }, shades(color, [0.15, 0.45, 1])),
    svg(
      "linearGradient",
      { id: `field-${color}`, x1: -0.5, y1: -1.2, x2: 1.5, y2: 2.4 },
      shades(color, [0, 0.5, 1]),
    ),
    svg(
      "g",
      { id: `pawn-${color}` },
      svg("ellipse", { cx: 21.5, cy: 46.5, rx: 18, ry: 7, fill: "#140c28", opacity: 0.26 }),
      svg("path", { d: BODY, ...rim }),
      svg("path", { ...head, ...rim }),
      svg("ellipse", { ...COLLAR, ...rim }),
      svg("path", { d: BODY, fill: `url(#body-${color})`, ...edge }),
      svg("path", { d: "M7 40.5c5 5 21 5 26 0", ...shine, "stroke-width": 1.2, opacity: 0.5 }),
      svg("ellipse", { ...COLLAR, fill: `var(--${color}-light)`, ...edge }),
      svg("path", { ...head, fill: `url(#head-${color})`, ...edge }),
      svg("path", { d: "M15.5 12.5q1-2.5 3.2-3.6", ...shine, "stroke-width": 2.2, opacity: 0.8 }),
    ),
  ];
}

// Not hidden by `display: none`, under which gradients are not painted.
document.body.append(
  svg("svg", { class: "unseen", "aria-hidden": "true" }, svg("defs", {}, COLORS.flatMap(definitions))),
);

/**
 * @param {Color} color
 * @param {import("../dom.js").Props} props
 */
export const pawnSprite = (color, props = {}) =>
  svg(
    "svg",
    { class: "sprite", viewBox: "0 0 40 54", "aria-hidden": "true", ...props },
    svg("use", { href: `#pawn-${color}` }),
  );
