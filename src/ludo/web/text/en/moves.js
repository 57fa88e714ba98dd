// How rolls and moves are put into words.

import { FINISH, LAP_END, YARD } from "../../js/board/layout.js";
import { and, capital, or, place } from "./common.js";

const victims = (/** @type {Move} */ move) => and([...new Set(move.captures.map((spot) => spot.color))]);
const aFace = (/** @type {number} */ face) => (face === 6 ? "a six" : `a ${face}`);

/** @param {Obstacle} obstacle */
function reason({ reason, color, needs }) {
  if (reason === "third_six") return "third six in a row";
  if (reason === "blocked") return `blocked by ${color}`;
  if (reason === "overshoots") return `needs exactly ${Math.max(...needs)}`;
  return `needs ${or(needs.map(aFace))}`;
}

/**
 * Why a roll had no move, the pawn furthest on first.
 * @param {Obstacle[]} obstacles
 */
const reasons = (obstacles) => [...new Set([...obstacles].sort((a, b) => b.step - a.step).map(reason))];

/** @param {Move} move */
function deed(move) {
  if (move.text === "pass") return "passed";
  const way = move.start === YARD ? "brought a pawn out" : `moved ${move.start} → ${move.end}`;
  if (move.captures.length) return `${way} and captured ${victims(move)}`;
  return move.end === FINISH ? "reached the finish" : way;
}

/** @param {Move} move */
function title(move) {
  if (move.captures.length) return "Capture";
  if (move.start === YARD) return "Bring out";
  if (move.end === FINISH) return "Finish";
  return move.start <= LAP_END && move.end > LAP_END ? "To ramp" : "Move";
}

export const text = {
  reasons,

  /** What came of a roll, without the player or the die: "captured green", "no move: needs a six". */
  outcome(/** @type {Entry} */ { die, move, obstacles }) {
    if (die === null) return "declined the extra roll";
    if (move) return deed(move);
    return obstacles.length ? `no move: ${reasons(obstacles).join("; ")}` : "not played";
  },

  /**
   * A line of the record as a sentence.
   * @param {string} name
   * @param {Entry} entry
   * @returns {string}
   */
  sentence(name, entry) {
    if (entry.die === null) return `${name} ${text.outcome(entry)}.`;
    const rolled = `${name} rolled ${entry.die}`;
    if (entry.move) return `${rolled}, ${deed(entry.move)}.`;
    return entry.obstacles.length ? `${rolled}. ${capital(text.outcome(entry))}.` : `${rolled}.`;
  },

  /**
   * A move for a screen reader.
   * @param {string} name
   * @param {Move} move
   */
  spoken(name, move) {
    if (move.text === "pass") return `${name} passed.`;
    const captured = move.captures.length ? ` and captured ${victims(move)}` : "";
    return `${name} moved from ${place(move.start)} to ${place(move.end)}${captured}.`;
  },

  /** The words on a move's button. */
  choice(/** @type {Move} */ move) {
    if (move.text === "pass") return { title: "Pass", detail: "end the turn", spoken: "" };
    const way = move.start === YARD ? "to the start" : `${move.start} → ${move.end}`;
    const detail = move.captures.length ? victims(move) : way;
    return { title: title(move), detail, spoken: `, from ${place(move.start)} to ${place(move.end)}` };
  },
};
