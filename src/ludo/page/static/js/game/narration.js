// Chooses the message that describes a roll, a move or a win.

import { stepName } from "../board/spoken.js";
import { isHome, isPastLap } from "../board/steps.js";
import { allOf, anyRoll, aRoll, sentences } from "../format.js";
import { nameInSentence } from "../players.js";
import { t } from "../wording.js";

/** @typedef {"entered" | "moved" | "onto_ramp" | "up_ramp" | "bounced" | "finished" | "into_goal" | "up_goal" | "jumped" | "jumped_home" | "sent_back" | "jumped_back"} Way */
/** @typedef {"declined" | "rolled" | "lost" | "passed" | "entered_capturing" | "moved_capturing" | "jumped_capturing" | "capturing_jumped" | "capturing_twice" | "jumped_home_capturing" | "jumped_back_capturing"} OtherOutcome */
/** @typedef {"round" | "carried" | "spared" | "opened"} Aside what else a move does, or fails to do */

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
export function wayOf({ start, end, path, jump, sent_back_by }, landmarks) {
  const { yard, lap_end, goal, finish } = landmarks;
  /** @type {Way} */
  let kind = "moved";
  if (start === yard) kind = "entered";
  else if (sent_back_by) kind = jump ? "jumped_back" : "sent_back";
  else if (jump) kind = end === finish ? "jumped_home" : "jumped";
  else if (isHome(end, landmarks) && goal < finish) kind = start < goal ? "into_goal" : "up_goal";
  else if (end === finish) kind = "finished";
  else if (path.includes(finish)) kind = "bounced";
  else if (isPastLap(end, landmarks)) kind = isPastLap(start, landmarks) ? "up_ramp" : "onto_ramp";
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
  if (reason === "three_sixes") return t("move.obstacle.three_sixes");
  if (reason === "goal_jump") return t("move.obstacle.goal_jump");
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
  ...new Set(obstacles.map((each) => obstacleLabel(each, names))),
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
  if (die === null && !move?.path.length) return { outcome: "declined", ...unmoved };
  if (!move) return { outcome: obstacles.length ? "lost" : "rolled", ...unmoved };
  if (move.text === "pass") return { outcome: "passed", ...unmoved };
  const { kind, count, space } = wayOf(move, landmarks);
  const [first, later] = victimsInOrder(move, names);
  const values = { count, space, colors: first || later, later, guard: guardOf(move, names) };
  if (later) return { outcome: first ? "capturing_twice" : "jumped_capturing", ...values };
  return { outcome: first ? (CAPTURING[kind] ?? "moved_capturing") : kind, ...values };
}

/** @param {number[]} dice */
export const diceList = (dice) => allOf(dice.map(aRoll));

/**
 * @param {Move} move
 * @param {Landmarks} landmarks
 * @returns {Aside[]} in the order in which they happen
 */
function asidesOf({ path, is_carried, spares_rival, opens_ramp }, { gap }) {
  /** @type {[Aside, boolean | undefined][]} */
  const asides = [
    ["round", path.includes(gap)],
    ["spared", spares_rival],
    ["carried", is_carried],
    ["opened", opens_ramp],
  ];
  return asides.flatMap(([aside, applies]) => (applies ? [aside] : []));
}

/**
 * What a move does besides moving and capturing, and the dice that it leaves with no move.
 * @param {Move} move
 * @param {Landmarks} landmarks
 * @param {Names} names
 */
export function moveNotes(move, landmarks, names) {
  const { lost } = move;
  return sentences([
    ...asidesOf(move, landmarks).map((aside) => t(`move.aside.${aside}.told`)),
    lost
      ? t("move.hand.lost", { dice: diceList(lost.dice), obstacles: obstacleList(lost.obstacles, names) })
      : "",
  ]);
}

/**
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 */
function outcomeLabel(entry, landmarks, names) {
  const { outcome, count, space, colors, later, guard } = outcomeOf(entry, landmarks, names);
  const obstacles = obstacleList(entry.obstacles, names);
  return t(`move.label.${outcome}`, { count, space, colors, later, guard, obstacles });
}

/**
 * What came of a line, for a list that shows the player and the line's die beside it.
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 */
export function entryLabel(entry, landmarks, names = {}) {
  const { die, move } = entry;
  if (entry.is_held) return t("move.hand.held");
  let label = outcomeLabel(entry, landmarks, names);
  if (!move) return label;
  const { duty, lost, pawns_of } = move;
  for (const aside of asidesOf(move, landmarks)) label = t(`move.aside.${aside}.label`, { label });
  if (duty) label = t(`move.duty.${duty}.label`, { label });
  if (pawns_of) label = t("move.partner.label", { label, name: nameInSentence(pawns_of, names) });
  if (move.die && move.die !== die) label = t("move.hand.with_die", { die: faceName(move.die), label });
  if (!lost) return label;
  const obstacles = obstacleList(lost.obstacles, names);
  return t("move.hand.lost.label", { label, dice: diceList(lost.dice), obstacles });
}

/**
 * Whose pawn a finished partner has moved.
 * @param {Move} move
 * @param {Names} names
 */
const ownerSentence = ({ pawns_of }, names) =>
  pawns_of ? t("move.partner.whose", { name: nameInSentence(pawns_of, names) }) : "";

/**
 * @param {Subject} player
 * @param {Entry} entry
 * @param {Landmarks} landmarks
 * @param {Names} names
 * @param {number[]} dice all of the line's hand, where they are known
 */
export function entrySentence(player, entry, landmarks, names = {}, dice = []) {
  const { move } = entry;
  const { outcome, count, space, colors, later, guard } = outcomeOf(entry, landmarks, names);
  const [die, obstacles] = [entry.die ? faceName(entry.die) : "", obstacleList(entry.obstacles, names)];
  if (!move && dice.length > 1 && !entry.is_held)
    return sentences([
      t("move.hand.rolled", { player, dice: diceList(dice) }),
      obstacles && t("move.hand.no_move", { obstacles }),
    ]);
  const isOneOfSeveral = dice.length !== 1 || move?.die !== entry.die;
  const told =
    move?.die && isOneOfSeveral
      ? t("move.hand.played", {
          player,
          die: faceName(move.die),
          label: outcomeLabel(entry, landmarks, names),
        })
      : t(`move.told.${outcome}`, { player, die, count, space, colors, later, guard, obstacles });
  if (!move) return told;
  return sentences([told, ownerSentence(move, names), dutySentence(move), moveNotes(move, landmarks, names)]);
}

/**
 * The sixes that have been banked.
 * @param {Board} board
 * @param {Switches} switches
 */
export function heldSentence({ hand }, { bank_sixes }) {
  if (bank_sixes !== "true" || !hand?.held.length) return "";
  return hand.held.length === 1 ? t("move.hand.banked_one") : t("move.hand.banked_two");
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
    ownerSentence(move, names),
    moveNotes(move, landmarks, names),
  ]);
}

/** @param {Subject[]} winners one player, or two partners */
export function winSentence(winners) {
  const [player, partner] = winners.at(-1)?.isYou ? [...winners].reverse() : winners;
  return partner ? t("move.won_together", { player, partner: partner.name }) : t("move.won", { player });
}
