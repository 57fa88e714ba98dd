// What this browser found when it checked the dice, in words.

import { isOnDevice } from "../api.js";
import { allOf, sentences, series } from "../format.js";
import { colorsOf } from "../players.js";
import { formatNumber, locale, t } from "../wording.js";

/** @import { Check, Fault, Standing } from "./check.js" */
/** @import { Evidence } from "./evidence.js" */

/**
 * The numbers of the rolls that have this status.
 * @param {Check} check
 * @param {Standing} standing
 */
export const numbersThatAre = ({ standings }, standing) =>
  standings.flatMap((each, index) => (each === standing ? [index + 1] : []));

/** As in "3–5, 9". @param {number[]} numbers rising */
export function rollList(numbers) {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return series(
    firsts.map((first, index) =>
      first === lasts[index] ? formatNumber(first) : t("dice.span", { first, last: lasts[index] }),
    ),
  );
}

/** @param {Check} check */
export function titleOf(check) {
  const { status, standings } = check;
  const proven = numbersThatAre(check, "proven").length;
  return t(`dice.title.${status}`, { count: status === "incomplete" ? standings.length - proven : proven });
}

/** @param {Fault} fault */
function faultNote(fault) {
  if (fault.kind === "cut") return t("dice.cut", { covered: fault.covered, last: fault.last });
  if (fault.kind !== "roll") return t(`dice.fault.${fault.kind}`);
  const { number, shown, due, others: count } = fault;
  return sentences([
    t("dice.wrong_roll", { number, shown, due }),
    count > 0 && t("dice.more_wrong_rolls", { count }),
  ]);
}

/**
 * @param {Check} check
 * @param {Evidence} evidence
 */
function ownNote(check, { rolls, names, bots, table }) {
  // During play the page does not know who made each roll, so it gives no count.
  if (table?.ownDice && table.status !== "over") return t("dice.own.so_far");
  const numbers = numbersThatAre(check, "own");
  const throwers = new Set(numbers.map((number) => rolls[number - 1].color));
  const players = allOf(colorsOf(names).flatMap((color) => (throwers.has(color) ? [names[color]] : [])));
  const count = numbers.length;
  // It may be true: a seat can go to a bot when a game is continued.
  if (bots.some((color) => throwers.has(color))) return t("dice.own.claimed", { count, players });
  return count > 0 && t("dice.own.counted", { count, players });
}

/**
 * @param {Check} check
 * @param {Evidence} evidence
 */
function uncoveredNote(check, { opening }) {
  const numbers = numbersThatAre(check, "uncovered");
  if (!numbers.length) return false;
  if (numbers.length === check.standings.length) return t("dice.gap.no_proof");
  if (numbers.at(-1) === opening) return t("dice.gap.opening");
  return t("dice.gap.uncovered", { count: numbers.length, rolls: rollList(numbers) });
}

/**
 * In the static site, a hash that this browser noted is of dice that this device rolled.
 * @param {Evidence} evidence
 */
function deviceNote({ proofs, notes, table }) {
  const here = proofs.filter(({ hash }) => hash === table?.hash || notes.some((note) => note.hash === hash));
  if (!isOnDevice || !here.length) return false;
  return here.length === proofs.length ? t("dice.device.rolled") : t("dice.device.rolled_part");
}

/**
 * When the host restored the game, and what this browser can add to that.
 * @param {Proof} proof one that a restore brought
 * @param {Evidence} evidence
 */
export function restoreNote(proof, { proofs, notes, seen }) {
  const { hash, first, restored } = proof;
  const moment = new Date(String(restored).replace(" UTC", "Z").replace(" ", "T"));
  const date = moment.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const index = notes.findIndex((note) => note.hash === hash);
  const since = proofs.slice(proofs.indexOf(proof)).map((each) => each.hash);
  const before =
    index < 0 ? notes.filter((note) => !since.includes(note.hash ?? "")).at(-1) : notes[index - 1];
  const reached = seen[before?.hash ?? ""]?.last ?? 0;
  const missed = index < 0 ? 0 : notes[index].rollsBefore;
  return sentences([
    t("dice.restored.when", { date, first }),
    reached >= first && t("dice.restored.reached", { number: reached }),
    missed >= first && t("dice.restored.late", { number: missed }),
  ]);
}

/**
 * The sentences under the title.
 * @param {Check} check
 * @param {Evidence} evidence
 */
export function notesOn(check, evidence) {
  const { status, standings, faults, limits } = check;
  if (status === "mismatch") return [...new Set(faults.map(faultNote)), t("dice.advice.mismatch")];
  const restores = evidence.proofs.flatMap((proof) => (proof.restored ? [restoreNote(proof, evidence)] : []));
  if (status === "unrolled") return [t("dice.advice.unrolled"), ...restores];
  const proven = numbersThatAre(check, "proven").length;
  const [withheld, unnoted] = [numbersThatAre(check, "withheld"), numbersThatAre(check, "unnoted")];
  const notes = [
    deviceNote(evidence),
    status === "proven" && t("dice.advice.proven"),
    status === "sealed" && Boolean(evidence.table?.hash) && t("dice.advice.sealed"),
    status === "incomplete" && proven > 0 && t("dice.rest_proven", { count: proven }),
    status !== "sealed" && evidence.opening > 0 && standings[0] === "proven" && t("dice.with_opening"),
    ownNote(check, evidence),
    uncoveredNote(check, evidence),
    withheld.length > 0 && t("dice.gap.withheld", { count: withheld.length, rolls: rollList(withheld) }),
    unnoted.length > 0 && t("dice.gap.unnoted", { count: unnoted.length, rolls: rollList(unnoted) }),
    ...restores,
    ...limits.map((limit) => t(`dice.limit.${limit}`)),
  ];
  return notes.filter((note) => typeof note === "string");
}
