// Chooses the message that describes a roll, a move or a win.

import { stepName } from "../board/spoken.js";
import { allOf, anyRoll, sentences } from "../format.js";
import { colorInSentence } from "../players.js";
import { t } from "../wording.js";

/** @typedef {"entered" | "moved" | "onto_ramp" | "up_ramp" | "bounced" | "finished" | "into_goal" | "up_goal" | "jumped" | "jumped_home" | "sent_back" | "jumped_back"} Way */
/** @typedef {"declined" | "rolled" | "lost" | "passed" | "entered_capturing" | "moved_capturing" | "jumped_capturing" | "jumped_home_capturing" | "jumped_back_capturing"} OtherOutcome */

/** @type {Partial<Record<Way, OtherOutcome>>} */
const CAPTURING = {
  entered: "entered_capturing",
  jumped: "jumped_capturing",
  jumped_home: "jumped_home_capturing",
  jumped_back: "jumped_back_capturing",
};

/**
 * A move as it is seen: how many squares it hops, and the number of the space on which it ends in the ramp or
 * the goal row, and whose pawn sends it back.
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
export function wayOf({ start, end, path, jump, sent_back_by }, { yard, lap_end, goal, finish }) {
  /** @type {Way} */
  let kind = "moved";
  if (start === yard) kind = "entered";
  else if (sent_back_by) kind = jump ? "jumped_back" : "sent_back";
  else if (jump) kind = end === finish ? "jumped_home" : "jumped";
  else if (end >= goal && goal < finish) kind = start < goal ? "into_goal" : "up_goal";
  else if (end === finish) kind = "finished";
  else if (path.includes(finish)) kind = "bounced";
  else if (end > lap_end) kind = start > lap_end ? "up_ramp" : "onto_ramp";
  const guard = sent_back_by ? colorInSentence(sent_back_by.color) : "";
  return { kind, count: path.length, space: end - lap_end, guard };
}

/** @param {Move} move */
export const victimsOf = (move) =>
  allOf([...new Set(move.captures.map(({ color }) => colorInSentence(color)))]);

/** @param {Obstacle} obstacle */
function obstacleLabel({ reason, color, needs }) {
  if (reason === "third_six") return t("move.obstacle.third_six");
  if (reason === "own_pawn") return t("move.obstacle.own_pawn");
  if (reason === "blocked" && color) return t("move.obstacle.blocked", { color: colorInSentence(color) });
  if (reason === "past_goal") return t("move.obstacle.past_goal");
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
 * @returns {{outcome: Way | OtherOutcome, count?: number, space?: number, colors?: string, guard?: string}}
 */
function outcomeOf({ die, move, obstacles }, landmarks) {
  if (die === null) return { outcome: "declined" };
  if (!move) return { outcome: obstacles.length ? "lost" : "rolled" };
  if (move.text === "pass") return { outcome: "passed" };
  const { kind, ...values } = wayOf(move, landmarks);
  const outcome = move.captures.length ? (CAPTURING[kind] ?? "moved_capturing") : kind;
  return { outcome, ...values, colors: victimsOf(move) };
}

/**
 * What came of a roll, for a list that shows the player and the die beside it.
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entryLabel(entry, landmarks) {
  const { outcome, count = 0, space = 0, colors = "", guard = "" } = outcomeOf(entry, landmarks);
  const label = t(`move.label.${outcome}`, {
    count,
    space,
    colors,
    guard,
    obstacles: obstacleList(entry.obstacles),
  });
  return entry.move?.duty ? t(`move.duty.${entry.move.duty}.label`, { label }) : label;
}

/**
 * @param {Subject} player
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 */
export function entrySentence(player, entry, landmarks) {
  const { outcome, count = 0, space = 0, colors = "", guard = "" } = outcomeOf(entry, landmarks);
  const [die, obstacles] = [entry.die ?? 0, obstacleList(entry.obstacles)];
  const told = t(`move.told.${outcome}`, { player, die, count, space, colors, guard, obstacles });
  return sentences([told, entry.move ? dutySentence(entry.move) : ""]);
}

/** Why no other pawn may move, if a duty is the reason. @param {{duty?: Move["duty"]}} forced */
export const dutySentence = ({ duty }) => (duty ? t(`move.duty.${duty}.told`) : "");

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
  const { guard } = wayOf(move, landmarks);
  return sentences([
    move.captures.length
      ? t("move.spoken.captured", { player, from, to, colors: victimsOf(move) })
      : t("move.spoken.moved", { player, from, to }),
    move.jump !== undefined && t("move.spoken.jumped"),
    guard && t("move.spoken.sent_back", { guard }),
  ]);
}

/** @param {Subject[]} winners one player, or two partners */
export function winSentence(winners) {
  const [player, partner] = winners.at(-1)?.isYou ? [...winners].reverse() : winners;
  return partner ? t("move.won_together", { player, partner: partner.name }) : t("move.won", { player });
}
