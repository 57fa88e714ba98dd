// The look of the cross with six arms: a wheel with a yard in each gap, on a panel for each name plate.

import { svg } from "../../dom.js";
import { rotated, shifted } from "../layout.js";
import { look as cross, drawSockets } from "./cross.js";

/** @import { Layout } from "../layout.js" */

const WHEEL_RADIUS = 6.95;
// Measured outward from the middle of the yard, and sideways.
const FIELD = "M-2.56 0 .32-1.66Q.76 0 .32 1.66z";
/** @type {Point[]} */
const SOCKETS = [
  [-0.16, -1.08],
  [-0.16, 1.08],
  [-1.76, 0],
  [-0.56, 0],
];

/**
 * A sixth of the board, of which only what lies outside the wheel shows.
 * @param {Layout} layout
 * @param {Color} color
 */
function drawPanel(layout, color) {
  const { middle, geometry } = layout;
  const [column, row] = layout.yard(color).map((at) => Math.sign(Math.round(at - middle)));
  const [width, height] = [geometry.size / 3, geometry.size / 2];
  return svg("rect", {
    class: "panel-field",
    x: (column + 1) * width + 0.07,
    y: Math.max(0, row) * height + 0.07,
    width: width - 0.14,
    height: height - 0.14,
    rx: 0.62,
    "clip-path": "url(#outside-wheel)",
  });
}

/** @param {Layout} layout */
function outsideWheel({ middle, geometry: { size } }) {
  const half = (/** @type {number} */ way) => `a1 1 0 0 0 ${2 * way * WHEEL_RADIUS} 0`;
  const d = `M0 0H${size}V${size}H0zM${middle - WHEEL_RADIUS} ${middle}${half(1)}${half(-1)}z`;
  return svg("clipPath", { id: "outside-wheel" }, svg("path", { d }));
}

/** @type {import("../plan.js").Look} */
export const look = {
  ...cross,
  styles: "board/looks/looks",
  plateRows: 1.1,
  yardScale: 1.04,
  trackScale: 1.1,
  finishScale: 0.8,
  finishSpots: [
    [-0.02, 0],
    [-0.02, -0.78],
    [-0.02, 0.78],
    [0.85, 0],
  ],

  sockets(layout, color) {
    const yard = layout.yard(color);
    return SOCKETS.map((offset) => shifted(shifted(yard, rotated(offset, layout.bearing(yard))), [0, 0.14]));
  },

  track: (layout) => [outsideWheel(layout), ...cross.track(layout)],

  yard(layout, color) {
    const yard = layout.yard(color);
    const transform = `translate(${yard}) rotate(${layout.bearing(yard)})`;
    return [
      drawPanel(layout, color),
      svg("path", { class: "petal-ring", d: FIELD, transform }),
      svg("path", { class: "petal", d: FIELD, transform }),
      ...drawSockets(layout, color, 0.5),
    ];
  },
};
