// This browser's own check of a game's dice. It gives the same verdicts as `ludo verify`.

import { hashOf, provenDie } from "./scheme.js";

/** @import { Evidence } from "./evidence.js" */

/**
 * @typedef {"hash" | "contribution" | "changed" | "withheld" | "secret" | "own_opening"} Breach
 * @typedef {{kind: "roll", number: number, shown: number, due: number, others: number}} WrongRoll
 * @typedef {{kind: Breach} | WrongRoll | {kind: "cut", covered: number, last: number}} Fault
 * @typedef {"restored" | "discarded" | "no_hash" | "no_contribution" | "not_mine"} Limit what a proof leaves open, though it holds
 * @typedef {"proven" | "wrong" | "own" | "sealed" | "withheld" | "unnoted" | "uncovered"} Standing
 * @typedef {"proven" | "partial"} AllProven where `ludo verify` exits 0
 * @typedef {"incomplete" | "sealed" | "own_dice" | "unproven" | "unrolled"} SomeUnproven where it exits 3
 * @typedef {AllProven | SomeUnproven | "mismatch"} ProofStatus
 * @typedef {object} Check
 * @property {ProofStatus} status
 * @property {Standing[]} standings of each roll
 * @property {Fault[]} faults
 * @property {Limit[]} limits
 */

/**
 * The numbers of a span's rolls, as far as there are any.
 * @param {Span} span
 * @param {number} last
 */
const numbersIn = ({ first, count }, last) =>
  Array.from({ length: Math.min(count, last - first + 1) }, (_, index) => first + index);

/**
 * Whether a note is of a restore that a later one took back. Only the game's first hash is in every backup.
 * @param {Kept} note
 * @param {Evidence} evidence
 */
export function isDiscarded(note, { proofs, notes }) {
  if (!note.hash || !note.restoredAt || proofs.some(({ hash }) => hash === note.hash)) return false;
  const before = notes.slice(0, notes.indexOf(note)).map(({ hash }) => hash);
  return proofs.some(({ hash, restored }) => restored && !before.includes(hash));
}

/**
 * Whether a restore retired a proof before it gave a roll. Its backup may lack the last contributions.
 * @param {Proof} proof
 * @param {Proof[]} proofs
 */
const isUnused = (proof, proofs) => !proof.count && Boolean(proofs[proofs.indexOf(proof) + 1]?.restored);

/**
 * Whether the proofs still hold what this browser noted and was promised.
 * @param {Evidence} evidence
 * @returns {Fault[]}
 */
function commitmentFaults(evidence) {
  const { proofs, notes, seen, table } = evidence;
  /** @type {Set<Breach>} */
  const breaches = new Set();
  for (const { hash, contributions } of notes.filter((note) => note.hash && !isDiscarded(note, evidence))) {
    const proof = proofs.find((each) => each.hash === hash);
    // Until the start, the list that this page has may be older than its own contribution.
    // After a restore it is open until the next roll.
    const listIsClosed = proof?.restored ? proof.count > 0 : table?.status !== "waiting";
    if (!proof) breaches.add("hash");
    else if (isUnused(proof, proofs)) continue;
    else if (listIsClosed && contributions.some((mine) => !proof.contributions.includes(mine)))
      breaches.add("contribution");
  }
  // With the same secret, other contributions give other dice.
  for (const { hash, count, contributions } of proofs)
    if (count && seen[hash] && seen[hash].contributions !== contributions.join()) breaches.add("changed");
  if (table?.status === "over" && proofs.some(({ hash, secret }) => !secret && table.hashes.includes(hash)))
    breaches.add("withheld");
  return [...breaches].map((kind) => ({ kind }));
}

/**
 * The status of a roll that a proof does not contradict.
 * @param {Proof} proof
 * @param {Evidence} evidence
 * @returns {Standing}
 */
function standingUnder(proof, { notes, table }) {
  if (!proof.secret) return table?.hashes.includes(proof.hash) ? "sealed" : "withheld";
  const noted = notes.flatMap(({ hash }) => hash ?? []);
  return noted.length && !noted.includes(proof.hash) ? "unnoted" : "proven";
}

/** @param {Evidence} evidence */
function checkRolls(evidence) {
  const { rolls, opening, proofs, own } = evidence;
  const last = rolls.length;
  /** @type {Standing[]} */
  const standings = rolls.map(() => "uncovered");
  const claimed = own.flatMap((span) => numbersIn(span, last));
  for (const number of claimed.filter((each) => each > opening)) standings[number - 1] = "own";
  /** @type {Fault[]} */
  const faults = claimed.some((each) => each <= opening) ? [{ kind: "own_opening" }] : [];
  const wrong = [];
  for (const proof of proofs) {
    const { hash, secret, contributions, first, count } = proof;
    if (first + count - 1 > last) faults.push({ kind: "cut", covered: first + count - 1, last });
    if (secret && hashOf(secret) !== hash) {
      faults.push({ kind: "secret" });
      continue;
    }
    const standing = standingUnder(proof, evidence);
    for (const number of numbersIn(proof, last).filter((each) => standings[each - 1] !== "own")) {
      const shown = rolls[number - 1].die;
      const due = secret ? provenDie(secret, contributions, number) : shown;
      standings[number - 1] = due === shown ? standing : "wrong";
      if (due !== shown) wrong.push({ number, shown, due });
    }
  }
  if (wrong.length) faults.push({ kind: "roll", ...wrong[0], others: wrong.length - 1 });
  return { standings, faults };
}

/**
 * @param {Evidence} evidence
 * @returns {Limit[]}
 */
function limitsOf(evidence) {
  const { proofs, notes, table } = evidence;
  const mine = new Set(notes.flatMap(({ contributions }) => contributions));
  const closed = proofs.filter((proof) =>
    proof.hash === table?.hash && !proof.restored
      ? table.status !== "waiting"
      : proof.count && (proof.secret || table?.hashes.includes(proof.hash)),
  );
  const given = closed.map(({ contributions }) => contributions);
  /** @type {[Limit, boolean][]} */
  const limits = [
    ["restored", proofs.some(({ restored }) => restored)],
    ["discarded", notes.some((note) => isDiscarded(note, evidence))],
    ["no_hash", closed.length > 0 && !notes.some(({ hash }) => hash)],
    ["no_contribution", given.some((list) => !list.length)],
    ["not_mine", given.some((list) => list.length && !list.some((each) => mine.has(each)))],
  ];
  return limits.flatMap(([limit, applies]) => (applies ? [limit] : []));
}

/**
 * @param {Evidence} evidence
 * @param {Standing[]} standings
 * @param {Limit[]} limits
 * @returns {ProofStatus}
 */
function statusWithoutFaults({ opening, table }, standings, limits) {
  const found = new Set(standings);
  if (found.has("proven") && found.size === 1) return limits.length ? "partial" : "proven";
  if (table?.hash && table.status !== "over") return "sealed";
  if (!found.size) return "unrolled";
  if (found.has("proven") || found.has("unnoted")) return "incomplete";
  if (found.has("withheld")) return "sealed";
  return found.has("own") && !standings.includes("uncovered", opening) ? "own_dice" : "unproven";
}

/**
 * @param {Evidence} evidence
 * @returns {Check}
 */
export function checkDice(evidence) {
  const { standings, faults: contradictions } = checkRolls(evidence);
  const faults = [...commitmentFaults(evidence), ...contradictions];
  const limits = limitsOf(evidence);
  const status = faults.length ? "mismatch" : statusWithoutFaults(evidence, standings, limits);
  return { status, standings, faults, limits };
}
