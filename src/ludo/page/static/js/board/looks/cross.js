// The look of the usual cross. The other looks say how they differ from it.

import { svg } from "../../dom.js";
import { SHAPES } from "../../ui/icons.js";
import { shifted } from "../layout.js";
import { CHEVRON, glyph, LETTER_P, rampNumber, tile } from "../surface.js";

/** @import { Layout } from "../layout.js" */

/** A yard's parts are measured for a yard of this size, and shrink with a smaller one. */
const YARD_SIZE = 6;
const DISH_SIZE = 3.94;
/** @type {Point[]} */
const SOCKETS = [
  [-0.9, -0.9],
  [0.9, -0.9],
  [-0.9, 0.9],
  [0.9, 0.9],
];
/** A pawn's feet, and not its middle, are in the middle of its socket. @type {Point} */
const FOOTING = [0, 0.14];
/** Between the finish's wedges, and round them. The stroke that rounds their corners takes up some of it. */
const WEDGE_GAP = 0.14;

/** @param {Layout} layout */
const yardShrink = ({ geometry }) => geometry.yard_size / YARD_SIZE;

/**
 * The dish that holds a yard's pawns lies off centre, to leave room for the name plate.
 * @param {Layout} layout
 * @param {Color} color
 */
function dish(layout, color) {
  const yard = layout.yard(color);
  return shifted(yard, [0, yard[1] < layout.middle ? 0.48 : -0.48], yardShrink(layout));
}

/**
 * @param {Layout} layout
 * @param {Color} color
 * @param {number} radius
 */
export const drawSockets = (layout, color, radius) =>
  layout.sockets(color).flatMap((spot) => {
    const [cx, cy] = shifted(spot, FOOTING, -1);
    return [
      svg("circle", { class: "socket", cx, cy, r: radius }),
      glyph(SHAPES[color], [cx, cy], "socket-shape", 0.036 * radius),
    ];
  });

/**
 * A colour's share of the centre, whose edge is three squares long.
 * @param {Layout} layout
 * @param {Color} color
 */
function drawWedge(layout, color) {
  const { middle, landmarks, betweenArms } = layout;
  const half = (betweenArms * Math.PI) / 360;
  const [tip, edge] = [WEDGE_GAP / Math.sin(half), 1.5 / Math.tan(half) - WEDGE_GAP];
  const side = (edge - tip) * Math.tan(half);
  const heading = layout.heading(color, landmarks.lap_end);
  return glyph(`M${-tip} 0L${-edge} ${-side}V${side}z`, [middle, middle], "finish", 1, heading);
}

/**
 * @param {Layout} layout
 * @param {Color} color
 */
export function drawRamp(layout, color) {
  const { lap_end, finish } = layout.landmarks;
  const parts = [];
  for (let step = lap_end + 1; step < finish; step++) {
    const at = layout.point(color, step);
    parts.push(
      layout.look.square(layout, at, "painted"),
      glyph(SHAPES[color], at, "ramp-shape", 0.034),
      rampNumber(at, step - lap_end),
    );
  }
  return [...parts, drawWedge(layout, color), rampNumber(layout.point(color, finish), finish - lap_end)];
}

/**
 * @param {Layout} layout
 * @param {Color} color
 */
export function drawTurnIn(layout, color) {
  const { lap_end } = layout.landmarks;
  return glyph(CHEVRON, layout.point(color, lap_end), "turn-in", 0.034, layout.heading(color, lap_end));
}

/** @type {import("../plan.js").Look} */
export const look = {
  yardScale: 1.12,
  trackScale: 1,
  finishScale: 0.68,
  finishSpots: [
    [-0.08, 0],
    [-0.08, -0.66],
    [-0.08, 0.66],
    [0.5, 0],
  ],

  sockets: (layout, color) =>
    SOCKETS.map((offset) => shifted(shifted(dish(layout, color), offset, yardShrink(layout)), FOOTING)),

  square: (layout, at, kind, size) =>
    tile(at, kind, size, { transform: `rotate(${layout.slant(at)} ${at})` }),

  track: (layout) =>
    layout.geometry.track.map((at) => layout.look.square(layout, layout.placed(at), "square")),

  yard(layout, color) {
    const [shrink, field, bowl] = [yardShrink(layout), layout.yard(color), dish(layout, color)];
    return [
      tile(field, "yard", (YARD_SIZE - 0.14) * shrink, { rx: 0.62 * shrink, fill: `url(#field-${color})` }),
      tile(field, "turn-ring", (YARD_SIZE - 0.46) * shrink, { rx: 0.48 * shrink }),
      tile(shifted(bowl, [0, 0.07]), "dish-shadow", DISH_SIZE * shrink, { rx: shrink }),
      tile(bowl, "dish", DISH_SIZE * shrink, { rx: shrink }),
      ...drawSockets(layout, color, 0.78 * shrink),
    ];
  },

  home(layout, color) {
    const start = layout.point(color, layout.landmarks.start);
    return [
      drawTurnIn(layout, color),
      ...drawRamp(layout, color),
      layout.look.square(layout, start, "painted"),
      glyph(LETTER_P, start, "start-letter"),
    ];
  },
};
