// Which message tells of a roll, a move or a win.

import { stepName } from "../board/spoken.js";
import { allOf, anyRoll } from "../format.js";
import { colorInSentence } from "../players.js";
import { t } from "../wording.js";

/** @typedef {"declined" | "rolled" | "lost" | "passed" | "entered" | "entered_capturing" | "moved" | "moved_capturing" | "finished"} Outcome */

/** @param {Move} move */
export const victimsOf = (move) =>
  allOf([...new Set(move.captures.map(({ color }) => colorInSentence(color)))]);

/** @param {Obstacle} obstacle */
function obstacleLabel({ reason, color, needs }) {
  if (reason === "third_six") return t("move.obstacle.third_six");
  if (reason === "blocked" && color) return t("move.obstacle.blocked", { color: colorInSentence(color) });
  if (reason === "overshoots") return t("move.obstacle.overshoots", { die: Math.max(...needs) });
  return t("move.obstacle.needs", { rolls: anyRoll(needs) });
}

/**
 * Why a roll had no move, the pawn furthest on first.
 * @param {Obstacle[]} obstacles
 */
export const obstacleLabels = (obstacles) => [
  ...new Set([...obstacles].sort((a, b) => b.step - a.step).map(obstacleLabel)),
];

/** @param {Obstacle[]} obstacles */
export function obstacleList(obstacles) {
  const [first = "", ...rest] = obstacleLabels(obstacles);
  return rest.reduce((earlier, next) => t("move.obstacle.list", { earlier, next }), first);
}

/**
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @returns {Outcome}
 */
function outcomeOf({ die, move, obstacles }, { yard, finish }) {
  if (die === null) return "declined";
  if (!move) return obstacles.length ? "lost" : "rolled";
  if (move.text === "pass") return "passed";
  if (move.start === yard) return move.captures.length ? "entered_capturing" : "entered";
  if (move.captures.length) return "moved_capturing";
  return move.end === finish ? "finished" : "moved";
}

/** @param {Entry} entry */
const factsOf = ({ die, move, obstacles }) => ({
  die: die ?? 0,
  start: move?.start ?? 0,
  end: move?.end ?? 0,
  colors: move ? victimsOf(move) : "",
  obstacles: obstacleList(obstacles),
});

/**
 * What came of a roll, for a list that shows the player and the die beside it.
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entryLabel(entry, landmarks) {
  const { start, end, colors, obstacles } = factsOf(entry);
  return t(`move.label.${outcomeOf(entry, landmarks)}`, { start, end, colors, obstacles });
}

/**
 * @param {Subject} player
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entrySentence(player, entry, landmarks) {
  const { die, start, end, colors, obstacles } = factsOf(entry);
  return t(`move.told.${outcomeOf(entry, landmarks)}`, { player, die, start, end, colors, obstacles });
}

/**
 * @param {Subject} player
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export function spokenMove(player, move, landmarks) {
  if (move.text === "pass") return t("move.spoken.passed", { player });
  const [from, to] = [stepName(move.start, landmarks), stepName(move.end, landmarks)];
  if (!move.captures.length) return t("move.spoken.moved", { player, from, to });
  return t("move.spoken.captured", { player, from, to, colors: victimsOf(move) });
}

/** @param {Subject[]} winners one player, or two partners */
export function winSentence(winners) {
  const [player, partner] = winners.at(-1)?.isYou ? [...winners].reverse() : winners;
  return partner ? t("move.won_together", { player, partner: partner.name }) : t("move.won", { player });
}
