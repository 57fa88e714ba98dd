// The look of the Danish board: the usual cross, with stars and globes. Each start is a globe in its colour.

import { glyph, STAR } from "../surface.js";
import { look as cross, drawRamp } from "./cross.js";

export const GLOBE =
  "M0-10a10 10 0 0 0 0 20 10 10 0 0 0 0-20C-6.5-5-6.5 5 0 10 6.5 5 6.5-5 0-10M-9.3-3.5H9.3M-9.3 3.5H9.3";

/** @type {import("../plan.js").Look} */
export const look = {
  ...cross,
  styles: "board/looks/looks",

  track(layout) {
    const { colors, geometry } = layout;
    // Every colour meets the same marks, so one route has them all.
    const at = (/** @type {number} */ step) => layout.point(colors[0], step);
    return [
      ...cross.track(layout),
      ...geometry.stars.map((step) => glyph(STAR, at(step), "star", 0.034)),
      ...geometry.globes.map((step) => glyph(GLOBE, at(step), "globe", 0.034)),
    ];
  },

  home(layout, color) {
    const { start, lap_end } = layout.landmarks;
    return [
      // The star at the foot of a ramp takes that colour to the finish.
      glyph(STAR, layout.point(color, lap_end), "star own", 0.034),
      ...drawRamp(layout, color),
      cross.square(layout, layout.point(color, start), "painted"),
      glyph(GLOBE, layout.point(color, start), "globe own", 0.034),
    ];
  },
};
