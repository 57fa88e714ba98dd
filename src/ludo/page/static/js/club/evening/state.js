// Where an evening stands, and what that is called.

import { t } from "../../wording.js";
import { roundName, seatName } from "../words.js";

/** An evening begins with its first round drawn. @param {Evening} evening */
export const currentRound = ({ rounds }) => rounds[rounds.length - 1];

/** @param {ClubView} club */
export const runningEvening = ({ evening }) => (evening && !evening.is_over ? evening : null);

/** @param {EveningTable} table */
export const isInPlay = ({ status }) => status === "waiting" || status === "playing";

/**
 * Whether a member is among those who will be drawn.
 * @param {Evening} evening
 * @param {string | null} member
 */
export const isPresent = ({ standings }, member) =>
  standings.some((each) => each.member === member && !each.has_left);

/** @param {Evening} evening */
export function stageOf(evening) {
  const { number, is_final } = currentRound(evening);
  if (evening.is_over) return t("evening.over");
  return is_final ? roundName(number, true) : t("evening.round_of", { number, rounds: evening.round_count });
}

/** Its `games` leave out the final. @param {EveningStanding} standing */
export const hasPlayed = ({ games, points, final_place }) =>
  games > 0 || points !== 0 || final_place !== null;

/** Nobody, if it was ended before anyone played. @param {Evening} evening */
export const winnerOf = ({ is_over, standings: [first] }) => (is_over && hasPlayed(first) ? first : null);

/** @param {Evening} evening */
export const progressOf = ({ tables_in_play: count }) =>
  count ? t("evening.in_play", { count }) : t("evening.all_done");

/** On a real board, anyone may play a team's spare seat. @param {EveningSeat} seat */
export const tableSeatName = (seat) => (seat.member || seat.bot ? seatName(seat) : t("club.play.guest"));
