// The bots' faces: a robot's head in the seat's colour, with an outline of its own.

import { svg } from "../dom.js";
import { emblem } from "./icons.js";

/** @typedef {"calm" | "glad" | "sad"} Mood */

/** The head, then its aerials. @type {Record<Color, [string, string]>} */
const HEADS = {
  red: ["M1.5 14a10.5 9 0 1 0 21 0 10.5 9 0 1 0-21 0", "M12 5V1.5"],
  green: ["M9 5h6q3 0 4.5 4l3 9q1 5-4 5h-13q-5 0-4-5l3-9Q6 5 9 5", "M12 5 9 1.5M12 5l3-3.5"],
  yellow: ["M7 5h10l6 9-6 9H7l-6-9z", "M12 5V1.5M8 5 6 2M16 5l2-3"],
  blue: ["M5 5h14q3 0 3 3v12q0 3-3 3H5q-3 0-3-3V8q0-3 3-3", "M7 5V1.5M17 5V1.5"],
  orange: ["M2 15Q2 5 12 5t10 10v8H2z", "M12 5q0-4 5-3.5"],
  purple: ["M2 5h20v8q0 10-10 10T2 13z", "M5 5 3 1.5M19 5l2-3.5"],
};

/** The eyes and the mouth. @type {Record<Mood, string>} */
const LOOKS = {
  calm: "M9 11.5v1.5M15 11.5v1.5M10 16.5q2 1 4 0",
  glad: "M7.5 12.5 9 11l1.5 1.5M13.5 12.5 15 11l1.5 1.5M9 15.5q3 3.5 6 0z",
  sad: "M7.5 12.5l2.5-1M16.5 12.5l-2.5-1M9.5 17.5q2.5-2.5 5 0",
};

/**
 * @param {Color} color
 * @param {Mood} mood
 */
export function botFace(color, mood = "calm") {
  const [head, aerials] = HEADS[color];
  return svg(
    "svg",
    { class: "emblem bot-face", "data-color": color, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { class: "aerials", d: aerials }),
    svg("path", { d: head }),
    svg("rect", { x: 5, y: 8.5, width: 14, height: 11, rx: 4 }),
    svg("path", { class: "look", d: LOOKS[mood] }),
  );
}

/**
 * What stands beside a name. A person keeps their colour's shape while a bot stands in for them.
 * @param {Color} color
 * @param {ByColor<Seat>} seats
 */
export const avatar = (color, seats) => (seats[color]?.kind === "bot" ? botFace(color) : emblem(color));
