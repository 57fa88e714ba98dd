// Further games for those who share a screen: a fresh one, or the rest of one that has been won.

import { COLORS } from "../board/layout.js";
import { botSeat, createGame } from "../home/draft.js";

/**
 * Create a game with this one's seats, names and dice, and go to it.
 * @param {Room} room
 * @param {{rules: string} | {record: string}} origin
 */
function createLike({ seats, own_dice }, origin) {
  const kindOf = (/** @type {Seat | undefined} */ seat) =>
    !seat ? "none" : seat.kind === "bot" && seat.bot ? botSeat(seat.bot) : "human";
  /** @type {(valueOf: (seat?: Seat) => string) => Record<Color, string>} */
  const byColor = (valueOf) =>
    /** @type {Record<Color, string>} */ (
      Object.fromEntries(COLORS.map((color) => [color, valueOf(seats[color])]))
    );
  const table = { seats: byColor(kindOf), names: byColor((seat) => seat?.name ?? ""), ownDice: own_dice };
  return createGame(table, origin);
}

/** @param {Room} room */
export const startAgain = (room) => createLike(room, { rules: room.rules });

/**
 * The record keeps its proofs, and the new game adds one for the rolls that follow.
 * @param {Room} room
 * @param {string} record as the server wrote it
 */
export const playOn = (room, record) =>
  createLike(room, { record: record.replace(/^rules: .*/m, "$&,play_on=true") });
