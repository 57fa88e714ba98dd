// Who sits where, and what to call them.

import { text } from "../text/en/common.js";
import { COLORS } from "./board/layout.js";

/**
 * The colours that a map has, clockwise.
 * @param {ByColor<unknown>} byColor
 */
export const colorsOf = (byColor) => COLORS.filter((color) => color in byColor);

/**
 * @param {ByColor<Seat>} seats
 * @param {Color | null} you called "You" when they gave no name
 * @returns {Record<Color, string>} a name for each seated colour
 */
export function seatNames(seats, you = null) {
  const names = colorsOf(seats).map((color) => {
    const unnamed = seats[color]?.kind === "bot" ? text.botOf(color) : text.colors[color];
    return [color, seats[color]?.name || (color === you ? text.you : unnamed)];
  });
  return Object.fromEntries(names);
}

/**
 * The seats of a recorded game.
 * @param {Pick<Replay, "players" | "names" | "bots">} replay
 * @returns {ByColor<Seat>}
 */
export function recordedSeats({ players, names, bots }) {
  const seats = players.map((color) => {
    const bot = bots[color] ?? null;
    return [color, { kind: bot ? "bot" : "human", name: names[color] ?? null, bot }];
  });
  return Object.fromEntries(seats);
}

/**
 * The one colour that this browser plays, if it plays just one.
 * @param {View} view
 */
export const loneColor = ({ you }) => (you.colors.length === 1 ? you.colors[0] : null);

/** @param {View} view */
export const namesIn = (view) => seatNames(view.room.seats, loneColor(view));

/** @param {Room} room */
export const isClosed = (room) => room.status === "over" || room.ended;

/**
 * Whether it is for someone at this browser to roll or to pick.
 * @param {View} view
 */
export const isMyTurn = ({ room, board: { turn }, you }) =>
  room.status === "playing" &&
  !room.ended &&
  turn !== null &&
  you.colors.includes(turn) &&
  !room.seats[turn]?.bot;
