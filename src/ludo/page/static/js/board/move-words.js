// What the buttons that play moves say. No two on offer read the same.

import { faceName, victimsOf, wayOf } from "../game/narration.js";
import { t } from "../wording.js";
import { COLORS } from "./layout.js";

/** @typedef {"front" | "second" | "middle" | "third" | "rear"} Rank */

/**
 * @param {Move} move
 * @param {Move[]} moves
 * @returns {string} which of the pawns in play it moves, if there are several
 */
function whichPawn(move, moves) {
  const twin = moves.find((other) => other.start !== move.start && other.pawn === move.pawn);
  /** @type {Rank | undefined} */
  const rank = move.pawn && twin ? (move.start > twin.start ? "second" : "third") : move.pawn;
  return rank ? t(`move.choice.pawn.${rank}`) : "";
}

/**
 * @param {Move} move
 * @param {string} pawn
 * @param {Landmarks} landmarks
 * @param {ByColor<string>} names
 */
function titleAndDetail(move, pawn, landmarks, names) {
  if (move.text === "pass") return [t("move.choice.pass"), t("move.choice.end_turn")];
  const { kind, count, space } = wayOf(move, landmarks);
  const title = (kind === "moved" && pawn) || t(`move.choice.${kind}`);
  const guard = move.guard ? t(`move.guard.${move.guard}`) : "";
  const victims = victimsOf(move.captures, names);
  if (move.spares_rival) return [title, t("move.choice.spares")];
  if (!victims && move.path.includes(landmarks.gap)) return [title, t("move.choice.goes_round")];
  if (!victims) return [title, t(`move.choice.${kind}.detail`, { count, space, guard })];
  // The loss of one's own pawn is the first thing to know, whatever it captures on the way.
  if (guard) return [title, t("move.choice.sent_back.taking", { victims })];
  if (kind === "entered") return [title, t("move.choice.entered.taking", { victims })];
  const finishes = kind === "jumped_home" || move.is_carried;
  const detail = finishes ? t("move.choice.capture.finishing", { victims }) : victims;
  return [t("move.choice.capture"), detail];
}

/**
 * Each move's lines: a title, a detail, and which pawn or die it is where those two leave a doubt.
 * @param {Move[]} moves
 * @param {Landmarks} landmarks
 * @param {ByColor<string>} names
 */
export function moveWords(moves, landmarks, names) {
  const pawns = moves.map((move) => whichPawn(move, moves));
  const words = moves.map((move, index) => titleAndDetail(move, pawns[index], landmarks, names));
  // A long name is cut short, so no two are left to differ by a name alone.
  const nameless = Object.fromEntries(COLORS.map((color) => [color, "…"]));
  const looks = moves.map((move, index) => String(titleAndDetail(move, pawns[index], landmarks, nameless)));
  return words.map((lines, index) => {
    const { start, die } = moves[index];
    const alike = moves.filter((_, other) => other !== index && looks[other] === looks[index]);
    const pawn = alike.some((other) => other.start !== start) && pawns[index];
    const face =
      die &&
      alike.some((other) => other.start === start) &&
      t("move.choice.with_die", { die: faceName(die) });
    return [...lines, pawn || "", face || ""].filter(Boolean);
  });
}
