// The look of the German board: round squares strung on a line, and a goal row for each colour.

import { svg } from "../../dom.js";
import { SHAPES } from "../../ui/icons.js";
import { glyph, rampNumber } from "../surface.js";
import { look as cross, drawTurnIn } from "./cross.js";

export const ARROW = "M-7 0H7M1-6 7 0 1 6";

/** @type {(at: Point, kind: string, size?: number) => SVGElement} */
export const disc = ([cx, cy], kind, size = 0.82) => svg("circle", { class: kind, cx, cy, r: size / 2 });

/** @type {import("../plan.js").Look} */
export const look = {
  ...cross,
  styles: "board/looks/looks",
  yardScale: 0.8,
  trackScale: 0.88,
  finishScale: 0.88,
  finishSpots: [[0, 0]],

  square: (_, at, kind, size) => disc(at, kind, size),

  track(layout) {
    const track = layout.geometry.track.map((at) => layout.placed(at));
    return [
      svg("polygon", { class: "thread", points: track.join(" ") }),
      ...track.map((at) => disc(at, "square ringed")),
    ];
  },

  home(layout, color) {
    const { start, goal, finish } = layout.landmarks;
    const row = Array.from({ length: finish - goal + 1 }, (_, index) => layout.point(color, goal + index));
    return [
      svg("polyline", { class: "goal-row", points: row.join(" ") }),
      ...row.flatMap((at, index) => [
        disc(at, "painted", 0.74),
        glyph(SHAPES[color], at, "ramp-shape", 0.026),
        rampNumber(at, index + 1),
      ]),
      drawTurnIn(layout, color),
      disc(layout.point(color, start), "painted ringed"),
      glyph(ARROW, layout.point(color, start), "start-letter", 0.028, layout.heading(color, start)),
    ];
  },
};
