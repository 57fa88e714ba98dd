// Which message tells of a roll, a move or a win.

import { stepName } from "../board/spoken.js";
import { allOf, anyRoll } from "../format.js";
import { colorInSentence } from "../players.js";
import { t } from "../wording.js";

/** @typedef {"entered" | "moved" | "onto_ramp" | "up_ramp" | "bounced" | "finished"} Way */
/** @typedef {"declined" | "rolled" | "lost" | "passed" | "entered_capturing" | "moved_capturing"} OtherOutcome */

/**
 * A move as it is seen: how many squares it hops, and the number of the ramp's space on which it ends.
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export function wayOf({ start, end, path }, { yard, lap_end, finish }) {
  /** @type {Way} */
  let kind = "moved";
  if (start === yard) kind = "entered";
  else if (end === finish) kind = "finished";
  else if (path.includes(finish)) kind = "bounced";
  else if (end > lap_end) kind = start > lap_end ? "up_ramp" : "onto_ramp";
  return { kind, count: path.length, space: end - lap_end };
}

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
 * @returns {{outcome: Way | OtherOutcome, count?: number, space?: number, colors?: string}}
 */
function outcomeOf({ die, move, obstacles }, landmarks) {
  if (die === null) return { outcome: "declined" };
  if (!move) return { outcome: obstacles.length ? "lost" : "rolled" };
  if (move.text === "pass") return { outcome: "passed" };
  const { kind, count, space } = wayOf(move, landmarks);
  const capturing = kind === "entered" ? "entered_capturing" : "moved_capturing";
  return { outcome: move.captures.length ? capturing : kind, count, space, colors: victimsOf(move) };
}

/**
 * What came of a roll, for a list that shows the player and the die beside it.
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entryLabel(entry, landmarks) {
  const { outcome, count = 0, space = 0, colors = "" } = outcomeOf(entry, landmarks);
  return t(`move.label.${outcome}`, { count, space, colors, obstacles: obstacleList(entry.obstacles) });
}

/**
 * @param {Subject} player
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entrySentence(player, entry, landmarks) {
  const { outcome, count = 0, space = 0, colors = "" } = outcomeOf(entry, landmarks);
  const [die, obstacles] = [entry.die ?? 0, obstacleList(entry.obstacles)];
  return t(`move.told.${outcome}`, { player, die, count, space, colors, obstacles });
}

/**
 * For screen readers, after a move's visible words.
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export const spokenSteps = ({ start, end }, landmarks) =>
  t("move.choice.spoken", { from: stepName(start, landmarks), to: stepName(end, landmarks) });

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
