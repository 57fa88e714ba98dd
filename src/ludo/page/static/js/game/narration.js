// Chooses the message that describes a roll, a move or a win.

import { stepName } from "../board/spoken.js";
import { allOf, anyRoll, sentences } from "../format.js";
import { nameInSentence } from "../players.js";
import { t } from "../wording.js";

/** @typedef {"entered" | "moved" | "onto_ramp" | "up_ramp" | "bounced" | "finished" | "into_goal" | "up_goal" | "jumped" | "jumped_home" | "sent_back" | "jumped_back"} Way */
/** @typedef {"declined" | "rolled" | "lost" | "passed" | "entered_capturing" | "moved_capturing" | "jumped_capturing" | "capturing_jumped" | "capturing_twice" | "jumped_home_capturing" | "jumped_back_capturing"} OtherOutcome */

/** @type {Partial<Record<Way, OtherOutcome>>} */
const CAPTURING = {
  entered: "entered_capturing",
  jumped: "capturing_jumped",
  jumped_home: "jumped_home_capturing",
  jumped_back: "jumped_back_capturing",
};

/**
 * A move as it is seen: how many squares it hops, and the number of the space on which it ends in the ramp or
 * the goal row.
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
  return { kind, count: path.length, space: end - lap_end };
}

/** @typedef {ByColor<string>} Names what the players are called. Without them, colours are used. */

/**
 * @param {Spot[]} captures
 * @param {Names} names
 */
export const victimsOf = (captures, names) =>
  allOf([...new Set(captures.map(({ color }) => nameInSentence(color, names)))]);

/**
 * The globe or the pair that sends a pawn back.
 * @param {Move} move
 * @param {Names} names
 */
const guardOf = ({ guard, sent_back_by }, names) =>
  guard && sent_back_by
    ? t(`move.guard.${guard}.of`, { name: nameInSentence(sent_back_by.color, names) })
    : "";

/**
 * Whom a move captures where the die takes it, and whom after its jump.
 * @param {Move} move
 * @param {Names} names
 */
function victimsInOrder({ captures, captures_after_jump: later = [] }, names) {
  const isLater = (/** @type {Spot} */ { color, step }) =>
    later.some((spot) => spot.color === color && spot.step === step);
  const first = captures.filter((spot) => !isLater(spot));
  return [victimsOf(first, names), victimsOf(later, names)];
}

/** A face of the die, which some languages call by a name. @param {number} die */
export const faceName = (die) => t(`move.face.${die}`);

/**
 * @param {Obstacle} obstacle
 * @param {Names} names
 */
function obstacleLabel({ reason, color, needs }, names) {
  if (reason === "third_six") return t("move.obstacle.third_six");
  if (reason === "own_pawn") return t("move.obstacle.own_pawn");
  if (reason === "blocked" && color)
    return t("move.obstacle.blocked", { color: nameInSentence(color, names) });
  if (reason === "past_goal") return t("move.obstacle.past_goal");
  if (reason === "overshoots") return t("move.obstacle.overshoots", { die: Math.max(...needs) });
  return t("move.obstacle.needs", { rolls: anyRoll(needs) });
}

/**
 * Why a roll had no move, the pawn furthest on first.
 * @param {Obstacle[]} obstacles
 * @param {Names} names
 */
export const obstacleLabels = (obstacles, names = {}) => [
  ...new Set([...obstacles].sort((a, b) => b.step - a.step).map((each) => obstacleLabel(each, names))),
];

/**
 * @param {Obstacle[]} obstacles
 * @param {Names} names
 */
export function obstacleList(obstacles, names) {
  const [first = "", ...rest] = obstacleLabels(obstacles, names);
  return rest.reduce((earlier, next) => t("move.obstacle.list", { earlier, next }), first);
}

/**
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 * @returns {{outcome: Way | OtherOutcome, count: number, space: number, colors: string, later: string, guard: string}}
 */
function outcomeOf({ die, move, obstacles }, landmarks, names) {
  const unmoved = { count: 0, space: 0, colors: "", later: "", guard: "" };
  if (die === null) return { outcome: "declined", ...unmoved };
  if (!move) return { outcome: obstacles.length ? "lost" : "rolled", ...unmoved };
  if (move.text === "pass") return { outcome: "passed", ...unmoved };
  const { kind, count, space } = wayOf(move, landmarks);
  const [first, later] = victimsInOrder(move, names);
  const values = { count, space, colors: first || later, later, guard: guardOf(move, names) };
  if (later) return { outcome: first ? "capturing_twice" : "jumped_capturing", ...values };
  return { outcome: first ? (CAPTURING[kind] ?? "moved_capturing") : kind, ...values };
}

/**
 * What came of a roll, for a list that shows the player and the die beside it.
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 */
export function entryLabel(entry, landmarks, names = {}) {
  const { outcome, count, space, colors, later, guard } = outcomeOf(entry, landmarks, names);
  const obstacles = obstacleList(entry.obstacles, names);
  const label = t(`move.label.${outcome}`, { count, space, colors, later, guard, obstacles });
  return entry.move?.duty ? t(`move.duty.${entry.move.duty}.label`, { label }) : label;
}

/**
 * @param {Subject} player
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 */
export function entrySentence(player, entry, landmarks, names = {}) {
  const { outcome, count, space, colors, later, guard } = outcomeOf(entry, landmarks, names);
  const [die, obstacles] = [entry.die ? faceName(entry.die) : "", obstacleList(entry.obstacles, names)];
  const told = t(`move.told.${outcome}`, { player, die, count, space, colors, later, guard, obstacles });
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
 * @param {Names} names
 */
export function spokenMove(player, move, landmarks, names) {
  if (move.text === "pass") return t("move.spoken.passed", { player });
  const [from, to] = [move.start, move.path.at(-1) ?? move.end].map((step) => stepName(step, landmarks));
  const [colors, later] = victimsInOrder(move, names);
  const guard = guardOf(move, names);
  return sentences([
    colors
      ? t("move.spoken.captured", { player, from, to, colors })
      : t("move.spoken.moved", { player, from, to }),
    move.jump !== undefined && t("move.spoken.jumped", { to: stepName(move.jump, landmarks) }),
    later && t("move.spoken.captured_later", { colors: later }),
    guard && t("move.spoken.sent_back", { guard }),
  ]);
}

/** @param {Subject[]} winners one player, or two partners */
export function winSentence(winners) {
  const [player, partner] = winners.at(-1)?.isYou ? [...winners].reverse() : winners;
  return partner ? t("move.won_together", { player, partner: partner.name }) : t("move.won", { player });
}
