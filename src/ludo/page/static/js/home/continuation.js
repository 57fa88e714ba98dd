// Playing on from where a record stops: who takes each seat, and whose dice they use.

import { isOnDevice } from "../api.js";
import { h, refill } from "../dom.js";
import { button } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { botSeat, createGame, modeOf } from "./draft.js";
import { seatRows } from "./seat-rows.js";

/** @import { Evidence } from "../dice/evidence.js" */

const end = (/** @type {Span} */ { first, count }) => first + count - 1;

/**
 * A record, as the server wrote it, with only its first proofs.
 * @param {string} record
 * @param {number} count
 */
function withProofs(record, count) {
  let seen = 0;
  return record.replace(/^dice-hash:.*\n(dice-(?!hash).*\n)*/gm, (proof) => (++seen > count ? "" : proof));
}

/**
 * Whose dice the people were using when the record stopped. Rolls with no proof could be anyone's.
 * @param {Replay} replay
 * @param {Evidence} evidence
 */
function diceInUse({ bots }, { rolls, opening, proofs, own }) {
  const proof = proofs.at(-1);
  const from = proof?.first ?? 1;
  if (own.some((span) => end(span) >= from)) return "own";
  if (!proof || end(proof) < rolls.length) return "unknown";
  return rolls.slice(Math.max(from - 1, opening)).some(({ color }) => !bots[color]) ? "server" : "unknown";
}

/**
 * @param {Replay} replay
 * @param {Evidence} evidence
 * @param {Catalog} catalog
 */
export function continuation(replay, evidence, catalog) {
  const { players, names, bots, proofs } = replay;
  // The server refuses a proof that covers more rolls than its record has, since it would cover the new ones.
  const fitting = proofs.filter((proof) => end(proof) <= evidence.rolls.length).length;
  const isCut = fitting < proofs.length;
  const record = withProofs(replay.record, fitting);
  const kinds = players.map((color) => {
    const bot = catalog.bots.find((known) => known === bots[color]);
    return [color, bot ? botSeat(bot) : "human"];
  });
  const table = { seats: Object.fromEntries(kinds), names: { ...names } };
  const dice = diceInUse(replay, evidence);
  // One guard for both buttons, so that a press on each makes one game.
  const go = guarded((/** @type {boolean} */ ownDice) => createGame({ ...table, ownDice }, { record }));
  const caveat = isCut && h("p", {}, t("home.continue_cut"));
  const label = isCut ? t("home.continue_unproven") : t("home.continue");
  const onward = button(label, () => go(false), { kind: "primary large" });
  const withOwn = button(t("home.continue_own"), () => go(true), { kind: dice === "own" ? "primary" : "" });
  const rolledFor = isOnDevice ? t("home.continue_device") : t("home.continue_server");
  const withServers = button(rolledFor, () => go(false), {
    kind: dice === "own" ? "" : "primary",
  });

  function ways() {
    if (dice === "server" || !Object.values(table.seats).includes("human")) return [onward];
    if (modeOf(table) === "online") return [h("p", { class: "muted" }, t("home.continue_online")), onward];
    return dice === "own" ? [withOwn, withServers] : [withServers, withOwn];
  }

  const node = h("div", { class: "stack" });
  const onSeat = () =>
    refill(node, seatRows(table, players, catalog, { mayBeEmpty: false, onSeat }), caveat, ways());
  onSeat();
  return node;
}
