// This browser's own check of a game's dice. docs/dice.md has the scheme.

import { isClosed } from "../players.js";
import { fromHex, hmacSha256, sha256, toHex } from "./sha256.js";

/**
 * @typedef {"hash" | "contribution" | "withheld" | "secret"} Breach
 * @typedef {{kind: Breach} | {kind: "roll", number: number, shown: number, due: number, others: number}} Fault
 * @typedef {"no_hash" | "earlier_rolls" | "no_contribution" | "not_mine"} Gap what the check leaves open
 * @typedef {"proven" | "partial" | "mismatch" | "sealed" | "own_dice" | "unrolled"} ProofStatus
 * @typedef {object} Check
 * @property {ProofStatus} status
 * @property {number} rolls the opening ones too
 * @property {number} covered how many of them the hash speaks for
 * @property {Fault[]} faults
 * @property {Gap[]} gaps
 */

/** The bytes below this fall evenly on the six faces. */
const EVEN_BYTES = 252;

/**
 * @param {string} secret
 * @param {string[]} contributions
 * @param {number} number of the roll, from 1
 */
export function provenDie(secret, contributions, number) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`fair-ludo-1:${contributions.join(",")}:${number}:${block}`);
    const even = hmacSha256(fromHex(secret), message).find((byte) => byte < EVEN_BYTES);
    if (even !== undefined) return (even % 6) + 1;
  }
}

/**
 * The rolls after the opening, as this page showed them, with one that still awaits its move.
 * @param {View} view
 * @returns {Throw[]}
 */
export function throwsIn({ history, board }) {
  const settled = history.flatMap(({ color, die }) => (die === null ? [] : [{ color, die }]));
  return board.turn && board.die ? [...settled, { color: board.turn, die: board.die }] : settled;
}

/**
 * Whether the server still stands by what this browser noted.
 * @param {Room} room
 * @param {Kept} kept
 * @returns {Fault[]}
 */
function brokenPromises({ dice, status }, kept) {
  if (kept.hash && kept.hash !== dice.hash) return [{ kind: "hash" }];
  // Until the start, the list that this page has may be older than its own contribution.
  const listIsClosed = dice.hash !== null && status !== "waiting";
  const dropped = kept.contributions.some((mine) => !dice.contributions.includes(mine));
  return listIsClosed && dropped ? [{ kind: "contribution" }] : [];
}

/**
 * @param {Room["dice"]} dice
 * @param {number[]} faces every roll of the game
 * @returns {Fault[]}
 */
function wrongRolls({ hash, secret, contributions, first }, faces) {
  if (!secret) return [{ kind: "withheld" }];
  if (toHex(sha256(fromHex(secret))) !== hash) return [{ kind: "secret" }];
  const wrong = faces.flatMap((shown, index) => {
    const number = index + 1;
    const due = number < first ? shown : provenDie(secret, contributions, number);
    return due === shown ? [] : [{ number, shown, due }];
  });
  return wrong.length ? [{ kind: "roll", ...wrong[0], others: wrong.length - 1 }] : [];
}

/**
 * @param {Room} room
 * @param {Kept} kept
 * @returns {Gap[]}
 */
function gapsIn({ dice, status }, kept) {
  /** @type {Gap[]} */
  const gaps = [];
  if (!kept.hash) gaps.push("no_hash");
  if (dice.first > 1) gaps.push("earlier_rolls");
  if (status === "waiting") return gaps;
  if (!dice.contributions.length) gaps.push("no_contribution");
  else if (!kept.contributions.length) gaps.push("not_mine");
  return gaps;
}

/**
 * @param {View} view
 * @param {Kept} kept
 * @returns {Check}
 */
export function checkDice(view, kept) {
  const { room } = view;
  const faces = [...view.opening, ...throwsIn(view)].map(({ die }) => die);
  const covered = room.dice.hash ? Math.max(0, faces.length - room.dice.first + 1) : 0;
  const faults = brokenPromises(room, kept);
  if (room.dice.hash && isClosed(room)) faults.push(...wrongRolls(room.dice, faces));
  const check = { rolls: faces.length, covered, faults, gaps: [] };
  if (faults.length) return { ...check, status: "mismatch" };
  if (!room.dice.hash) return { ...check, status: "own_dice" };
  const gaps = gapsIn(room, kept);
  if (!isClosed(room)) return { ...check, gaps, status: "sealed" };
  if (!covered) return { ...check, status: "unrolled" };
  return { ...check, gaps, status: gaps.length ? "partial" : "proven" };
}
