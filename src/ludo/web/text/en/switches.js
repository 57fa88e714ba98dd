// Each house rule: its name, a sentence about it, and a label for each value.

import { and, capital, or } from "./common.js";

/** @type {Record<string, string>} */
const EARNERS = { six: "a six", capture: "a capture", finish: "reaching the finish" };
const FACES_OF_A_DIE = 6;

/** What earns an extra roll, as a list. @param {string} value */
export const earners = (value) => value.split("+").map((cause) => EARNERS[cause]);

/** The rolls that bring a pawn out. @param {string} value */
export function entryRolls(value) {
  const faces = value.split("+");
  return faces.length === FACES_OF_A_DIE
    ? "any roll"
    : or(faces.map((face) => (face === "6" ? "a six" : `a ${face}`)));
}

/** @type {Record<string, {label: string, help: string, value?: (value: string) => string}>} */
export const switches = {
  pawns: { label: "Pawns", help: "How many pawns each colour has." },
  start_out: { label: "Head start", help: "How many pawns begin on their start square, not in the yard." },
  pawns_to_win: { label: "Pawns to win", help: "How many of your pawns must reach the finish." },
  entry_rolls: {
    label: "Coming out",
    help: "The rolls that bring a pawn out of the yard.",
    value: (value) => capital(entryRolls(value)),
  },
  entry_tries: {
    label: "Tries to come out",
    help: "Rolls you get in a turn while you have no pawn in play.",
  },
  blockades: {
    label: "Blockades",
    help: "A wall stops rivals; a shield only keeps the pair from capture; off lets a pair be captured.",
  },
  safe_squares: {
    label: "Safe squares",
    help: "Where nobody is captured: nowhere, the start squares, or those and four stars.",
  },
  extra_roll_on: {
    label: "Extra roll",
    help: "What earns another roll: a six, a capture, or a pawn reaching the finish.",
    value: (value) => capital(and(value.split("+"))),
  },
  third_six: {
    label: "Third six",
    help: "A third six in a row either plays as usual, or is forfeit and ends the turn.",
  },
  finish: {
    label: "Finishing",
    help: "By the exact roll, by bouncing back with the surplus, or by a ladder of 1, 2, 3, 4, 5 and 6.",
  },
  may_pass: {
    label: "Allow passing",
    help: "You may turn down an extra roll, or skip when one of your pawns is stuck.",
  },
  teams: { label: "Teams", help: "Four play, opposite colours are partners, and both must finish." },
  play_on: { label: "Play on", help: "After the winner, the others play for places." },
};

/**
 * @param {string} name
 * @param {string} value
 */
export const valueLabel = (name, value) =>
  switches[name].value?.(value) ?? { true: "On", false: "Off" }[value] ?? capital(value);

export const text = { title: "House rules", done: "Done", reset: "Reset" };
