// What to offer this browser in a room. The server checks each again.

import { colorsOf, isClosed } from "../players.js";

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

/** Whether an open seat waits for a club's member. @type {(view: View, color: Color) => boolean} */
export const isKept = ({ room, you }, color) =>
  room.seats[color]?.kind === "open" && you.members_seats.includes(color);

/** The open seats that anyone may take. @param {View} view */
export const freeSeats = (view) => openSeats(view.room).filter((color) => !isKept(view, color));

/** A club's game that has begun: its members stand to win or lose by it. @param {View} view */
const hasStakes = ({ board, you }) => you.members_seats.length > 0 && board.position !== null;

/** Whether only a club's organiser can let a guest back in. @param {View} view */
export const organiserAnswers = (view) => hasStakes(view) && !isClosed(view.room);

/** Whether it may change the timer, or someone else's seat. @param {Session} session */
export const mayOverrule = (session) =>
  hasControls(session) && (session.view.you.organiser || !hasStakes(session.view));

/** @param {View} view */
export const mayDelete = (view) => view.you.organiser || (view.you.host && !hasStakes(view));

/**
 * How this browser can end the game, if at all.
 * @param {Session} session
 * @returns {"at_once" | "by_vote" | null}
 */
export function wayToEnd(session) {
  const { room, you } = session.view;
  if (isClosed(room)) return null;
  if (you.members_seats.length && !you.organiser) {
    if (isDrawn(room)) return null;
    if (hasStakes(session.view)) return you.may_vote ? "by_vote" : null;
  }
  return hasControls(session) ? "at_once" : null;
}

/** @param {View} view */
export const hasAgreedToEnd = ({ room, you }) =>
  you.may_vote && you.own_member_seats.some((color) => room.would_end.includes(color));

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
  if (hasStakes(session.view))
    return (
      room.seats[color]?.kind === "human" && (you.colors.includes(color) ? hasControls : mayOverrule)(session)
    );
  return hasControls(session) || mayClear(session, color) || hasWaited;
}

/** @param {Room} room */
export const canSpareASeat = (room) =>
  colorsOf(room.seats).length > 2 && room.switches.teams !== "true" && !isDrawn(room);
