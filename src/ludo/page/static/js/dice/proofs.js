// The proofs themselves, for whoever wants to check them by other means.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { isDiscarded } from "./check.js";
import { numbersThatAre, rollList } from "./findings.js";

/** @import { Check } from "./check.js" */
/** @import { Evidence } from "./evidence.js" */

/**
 * @param {string} label
 * @param {string} value
 * @param {string | false} note
 */
const row = (label, value, note = false) =>
  h("div", {}, h("dt", {}, label, note && h("span", {}, note)), h("dd", {}, h("code", {}, value)));

/**
 * @param {Proof} proof
 * @param {Evidence} evidence
 */
function rowsOf({ hash, first, contributions, secret, restored }, { proofs, notes }) {
  const label = proofs.length > 1 || first > 1 ? t("dice.proof.hash_from", { first }) : t("dice.proof.hash");
  const noted = restored ? t("dice.proof.noted_after") : t("dice.proof.noted");
  return [
    row(label, hash, notes.some((note) => note.hash === hash) && noted),
    ...contributions.map((value, index) =>
      row(
        t("dice.proof.contribution", { number: index + 1 }),
        value,
        notes.some((note) => note.contributions.includes(value)) && t("dice.proof.yours"),
      ),
    ),
    secret && row(t("dice.proof.secret"), secret),
  ];
}

/**
 * @param {Check} check
 * @param {Evidence} evidence
 */
export function proofSection(check, evidence) {
  const { proofs, notes, table } = evidence;
  const sealed = notes.filter((note) => note.hash);
  if (!proofs.length && !sealed.length) return null;
  const noted = sealed.flatMap(({ hash }) => hash ?? []);
  const taken = proofs.flatMap(({ contributions }) => contributions);
  const own = table?.ownDice && table.status !== "over" ? [] : numbersThatAre(check, "own");
  const binding = sealed.filter((note) => !isDiscarded(note, evidence));
  const command = ["ludo verify FILE", ...binding.map(({ hash }) => `--hash ${hash}`)].join(" ");
  const rows = [
    ...proofs.flatMap((proof) => rowsOf(proof, evidence)),
    ...noted
      .filter((hash) => !proofs.some((proof) => proof.hash === hash))
      .map((hash) => row(t("dice.proof.noted_hash"), hash)),
    ...sealed
      .flatMap(({ contributions }) => contributions.filter((mine) => !taken.includes(mine)))
      .map((mine) => row(t("dice.proof.sent_contribution"), mine)),
    own.length > 0 && h("div", {}, h("dt", {}, t("dice.proof.own")), h("dd", {}, rollList(own))),
    proofs.some(({ secret }) => secret) && row(t("dice.proof.command"), command),
  ];
  return h(
    "section",
    { class: "dice-part" },
    h("h3", {}, t("dice.proof.title")),
    h("p", {}, t("dice.proof.how")),
    h("dl", { class: "proof" }, rows),
    h("p", {}, t("dice.proof.limits")),
  );
}
