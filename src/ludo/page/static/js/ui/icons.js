// Line icons on a 24 × 24 grid, and each colour's own shape.

import { svg } from "../dom.js";

const RING = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0";
const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";

const ICONS = {
  again: "M19.5 13a7.5 7.5 0 1 1-2.5-6.6L20 9M20 4v5h-5",
  back: "M14.5 5l-7 7 7 7",
  book: "M12 7c-2-2-5-2.5-8-2v13c3-.5 6 0 8 2 2-2 5-2.5 8-2V5c-3-.5-6 0-8 2v13",
  bulb: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 21h4",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M8 4h8q4 0 4 4v8q0 4-4 4H8q-4 0-4-4V8q0-4 4-4M8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  flag: "M6 21V4M6 5h13l-3 4 3 4H6",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  people: "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20c0-7 12-7 12 0M16 5c3.5.5 3.5 5.5 0 6M18 15q3 1 3 5",
  play: "M8 5v14l11-7z",
  redo: "M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H15",
  robot: "M7 8h10q3 0 3 3v5q0 3-3 3H7q-3 0-3-3v-5q0-3 3-3M12 8V4M9 13v1M15 13v1",
  screen: "M4 5h16v11H4zM9 20h6M12 16v4",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  smile: `${RING}M8 14q4 4.5 8 0M9 9.5v.5M15 9.5v.5`,
  sound: `${SPEAKER}M15.5 9q2 3 0 6M18.5 6q4.5 6 0 12`,
  talk: "M7 4h10q3 0 3 3v6q0 3-3 3h-6l-5 4v-4q-2-.5-2-3V7q0-3 3-3M8.5 8.5h7M8.5 12h4",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5M17 6h3.5q0 5-4 5M12 14v6M8 20h8",
  undo: "M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H9",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", "data-icon": name, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

/** Outlines about the origin, some 20 across, so that no colour has to be told by hue alone. */
export const SHAPES = {
  red: "M-10 0a10 10 0 1 0 20 0 10 10 0 1 0-20 0z",
  green: "M-2.6-10q2.6-4 5.2 0l8.4 14.5q2.2 4.5-2.6 4.5H-8.4q-4.8 0-2.6-4.5z",
  yellow: "M-2.2-10.6q2.2-2.2 4.4 0l8.4 8.4q2.2 2.2 0 4.4l-8.4 8.4q-2.2 2.2-4.4 0l-8.4-8.4q-2.2-2.2 0-4.4z",
  blue: "M-5.5-9h11Q9-9 9-5.5v11Q9 9 5.5 9h-11Q-9 9-9 5.5v-11Q-9-9-5.5-9z",
  orange:
    "M-2-11h4q2.4 0 2.4 2.4v4.2h4.2Q11-4.4 11-2v4q0 2.4-2.4 2.4H4.4v4.2Q4.4 11 2 11h-4q-2.4 0-2.4-2.4V4.4h-4.2Q-11 4.4-11 2v-4q0-2.4 2.4-2.4h4.2v-4.2Q-4.4-11-2-11z",
  purple: "M0-5.5C3-12.5 11.5-10 11.5-3 11.5 3 4 8 0 11-4 8-11.5 3-11.5-3-11.5-10-3-12.5 0-5.5z",
};

/**
 * A colour's shape, to stand beside a name.
 * @param {Color} color
 */
export const emblem = (color) =>
  svg(
    "svg",
    { class: "emblem", "data-color": color, viewBox: "-13 -13 26 26", "aria-hidden": "true" },
    svg("path", { d: SHAPES[color] }),
  );
