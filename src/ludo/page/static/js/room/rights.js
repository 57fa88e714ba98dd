// What to offer this browser in a room. The server checks each again.

import { colorsOf } from "../players.js";

/** @import { Session } from "../game/session.js" */

/** @param {Room} room */
export const openSeats = (room) => colorsOf(room.seats).filter((color) => room.seats[color]?.kind === "open");

/** @param {Room} room */
export const awaitsReadiness = (room) => room.awaits_readiness;

/** A tournament's table keeps its players, and only its host can end it. @param {Room} room */
export const isDrawn = (room) => Boolean(room.club?.round);

/** The host's controls, which the players have too while the host is away. @param {Session} session */
export const hasControls = ({ view: { you }, clocks }) =>
  you.host || (you.colors.length > 0 && clocks.isOver("host"));

/**
 * Whether this browser may open or remove a seat that is not its own.
 * @param {Session} session
 * @param {Color} color
 */
export function mayClear(session, color) {
  const { room, you } = session.view;
  if (room.status !== "waiting") return false;
  const seat = room.seats[color];
  const isReady = seat?.kind === "human" && !seat.bot && !room.unready.includes(color);
  const isAbsent = awaitsReadiness(room) && !isReady && !session.isHere(color);
  return hasControls(session) || (you.colors.length > 0 && isAbsent);
}

/**
 * @param {Session} session
 * @param {Color} color
 */
export function maySeatBot(session, color) {
  const { room, you } = session.view;
  const holdsUp = [...openSeats(room), ...room.unready].includes(color) && !you.colors.includes(color);
  const hasWaited = you.colors.length > 0 && holdsUp && session.clocks.isOver("lobby");
  return hasControls(session) || mayClear(session, color) || hasWaited;
}

/** @param {Room} room */
export const canSpareASeat = (room) =>
  colorsOf(room.seats).length > 2 && room.switches.teams !== "true" && !isDrawn(room);
