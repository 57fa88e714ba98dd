// The coach's wording: chances, reasons and the hint.

import { YARD } from "../../js/board/layout.js";
import { and, capital, text as common } from "./common.js";
import { text as game } from "./game.js";

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** Each is given the first reason of its kind, and the colours that all of that kind name.
 * @type {Record<string, (reason: Reason, colors: string) => string>} */
const REASONS = {
  wins: () => "wins the game",
  takes_place: ({ place }) => `takes ${game.ordinal(place)} place`,
  captures: (_, colors) => `captures ${colors}`,
  finishes: () => "reaches the finish",
  enters: () => "brings a pawn out",
  escapes: ({ risk }) => `escapes a ${percent(risk)} risk of capture`,
  lowers_risk: ({ risk, left }) => `cuts the risk of capture from ${percent(risk)} to ${percent(left)}`,
  reaches_ramp: () => "reaches the safety of the ramp",
  makes_blockade: () => "makes a blockade",
  reaches_safe_square: () => "reaches a safe square",
  extra_roll: () => "earns another roll",
  chases: (_, colors) => `threatens ${colors}`,
  advances: () => "moves a pawn along",
  bounces: () => "bounces back from the finish",
  waits: () => "leaves every pawn where it is",
  breaks_blockade: () => "breaks up a blockade",
  exposes: ({ risk }) => `leaves a pawn behind at a ${percent(risk)} risk`,
  risks: ({ risk }) => `runs a ${percent(risk)} risk of capture`,
};
const COSTS = ["breaks_blockade", "exposes", "risks"];

/** @param {Reason[]} reasons */
function list(reasons) {
  const phrases = [...new Set(reasons.map(({ kind }) => kind))].map((kind) => {
    const alike = reasons.filter((reason) => reason.kind === kind);
    return REASONS[kind](alike[0], and([...new Set(alike.flatMap(({ color }) => color ?? []))]));
  });
  return and(phrases).replace(/\ba (?=(8\d?|11|18)%)/g, "an ");
}

/** @param {Reason[]} all */
function reasons(all) {
  const costs = all.filter(({ kind }) => COSTS.includes(kind));
  const gains = capital(list(all.filter((reason) => !costs.includes(reason))));
  return costs.length ? `${gains}, but ${list(costs)}.` : `${gains}.`;
}

/**
 * A chance as a percentage. Only what is certain reads 0% or 100%.
 * @param {number} share
 */
function chance(share, digits = 0) {
  const least = 10 ** -digits;
  if (share === 0 || share === 1) return percent(share);
  if (100 * share < least) return `<${least}%`;
  return 100 * share > 100 - least ? `>${100 - least}%` : `${(100 * share).toFixed(digits)}%`;
}

/** @param {Move} move */
function move({ text, start, end }) {
  if (text === "pass") return "Pass";
  return start === YARD ? "Bring out" : `${start} → ${end}`;
}

const chancesTitle = (/** @type {boolean} */ approximate) =>
  approximate ? "Rough chances" : "Chance to win";

export const text = {
  thinking: "The coach is thinking…",
  warmingUp: "The coach is warming up. The first time can take a minute; after that it is quick.",
  failed: "The coach could not answer.",
  approximate: "The coach has not practised these house rules, so its figures are approximate.",
  grades: { best: "Best", good: "Good", inaccuracy: "Slip", mistake: "Mistake", blunder: "Big mistake" },

  move,
  reasons,
  chance: (/** @type {number} */ share) => chance(share),
  /** Moves often differ by less than a point. @type {(share: number, approximate: boolean) => string} */
  fineChance: (share, approximate) => chance(share, 1).replace(/^(?=\d+\.)/, approximate ? "≈" : ""),
  chancesTitle,
  unknown: "–",

  /** @type {(place: number, approximate: boolean) => string} */
  hintTitle: (place, approximate) =>
    `${approximate ? "Rough chance" : "Chance"} ${place > 1 ? `of ${game.ordinal(place)} place` : "to win"} after each move`,
  play: (/** @type {Move} */ played) => `Play this move: ${move(played)}`,
  suggests: (/** @type {Ranked} */ best) =>
    `The coach suggests: ${move(best.move)}. ${reasons(best.reasons)}`,

  bar: {
    waiting: "Warming up…",
    failed: "Coach is away",
    /** @param {Chances} answer */
    spoken({ chances, approximate }) {
      const shares = Object.entries(chances).map(
        ([color, share]) => `${common.colors[/** @type {Color} */ (color)]} ${chance(share)}`,
      );
      return `${chancesTitle(approximate)}: ${shares.join(", ")}`;
    },
  },
};
