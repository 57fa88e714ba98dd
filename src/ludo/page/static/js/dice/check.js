// This browser's own check of a game's dice. It gives the same verdicts as `ludo verify`.

import { hashOf, provenDie } from "./scheme.js";

/** @import { Evidence } from "./evidence.js" */

/**
 * @typedef {"hash" | "contribution" | "withheld" | "secret" | "own_opening"} Breach
 * @typedef {{kind: "roll", number: number, shown: number, due: number, others: number}} WrongRoll
 * @typedef {{kind: Breach} | WrongRoll | {kind: "cut", covered: number, last: number}} Fault
 * @typedef {"no_hash" | "no_contribution" | "not_mine"} Limit what a proof leaves open, though it holds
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
 * Whether the proofs still hold what this browser noted and was promised.
 * @param {Evidence} evidence
 * @returns {Fault[]}
 */
function commitmentFaults({ proofs, notes, table }) {
  /** @type {Set<Breach>} */
  const breaches = new Set();
  for (const { hash, contributions } of notes.filter((note) => note.hash)) {
    const proof = proofs.find((each) => each.hash === hash);
    // Until the start, the list that this page has may be older than its own contribution.
    const listIsClosed = table?.status !== "waiting";
    if (!proof) breaches.add("hash");
    else if (listIsClosed && contributions.some((mine) => !proof.contributions.includes(mine)))
      breaches.add("contribution");
  }
  if (table?.status === "over" && table.hash && !proofs.at(-1)?.secret) breaches.add("withheld");
  return [...breaches].map((kind) => ({ kind }));
}

/**
 * The status of a roll that a proof does not contradict.
 * @param {Proof} proof
 * @param {Evidence} evidence
 * @returns {Standing}
 */
function standingUnder(proof, { notes, table }) {
  if (!proof.secret) return proof.hash === table?.hash ? "sealed" : "withheld";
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
function limitsOf({ proofs, notes, table }) {
  const mine = new Set(notes.flatMap(({ contributions }) => contributions));
  const closed = proofs.filter((proof) =>
    proof.hash === table?.hash ? table.status !== "waiting" : proof.secret && proof.count,
  );
  const given = closed.map(({ contributions }) => contributions);
  /** @type {[Limit, boolean][]} */
  const limits = [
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
