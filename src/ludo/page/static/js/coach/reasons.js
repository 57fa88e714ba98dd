// The coach's reasons for a move, and its drawbacks against a better one: a sentence for each kind.

import { allOf, ordinal, sentences } from "../format.js";
import { colorInSentence } from "../players.js";
import { t } from "../wording.js";
import { chanceFigure } from "./figures.js";

/** Reasons that say little beside a move's drawbacks. coach/hints.py leaves out the same. */
const LEFT_TO_DRAWBACKS = ["advances", "risks", "exposes", "breaks_blockade", "breaks_pair"];
const WORDED_AS_REASONS = ["misses_win", "misses_place", "sent_back", "bounces", "goes_round", "wastes_die"];

/**
 * @param {Partial<Reason>[]} alike of one kind, which differ only in the colour that they name
 * @param {boolean} hasShields
 */
function reasonSentence(alike, hasShields) {
  const { kind = "", place = 1, risk = 0, left = 0 } = alike[0];
  const colors = [...new Set(alike.flatMap(({ color }) => color ?? []))];
  const code = hasShields ? kind.replace("blockade", "shield") : kind;
  return t(`coach.reason.${code}`, {
    colors: allOf(colors.map(colorInSentence)),
    place: ordinal(place),
    risk: chanceFigure(risk),
    left: chanceFigure(left),
  });
}

/**
 * @param {Reason[]} reasons the gains, and then the costs
 * @param {boolean} hasShields whether a pair is a shield, and no wall
 */
export function reasonSentences(reasons, hasShields) {
  const kinds = [...new Set(reasons.map(({ kind }) => kind))];
  return sentences(
    kinds.map((kind) =>
      reasonSentence(
        reasons.filter((reason) => reason.kind === kind),
        hasShields,
      ),
    ),
  );
}

/** @param {Drawback} drawback */
function drawbackSentence(drawback) {
  if (WORDED_AS_REASONS.includes(drawback.kind)) return reasonSentence([drawback], false);
  const { kind, pawn, pair, color, colors = color ? [color] : [], against = 0 } = drawback;
  const share = drawback.risk ?? drawback.chance;
  const code = [kind, pawn ?? pair].filter(Boolean).join(".");
  return t(`coach.drawback.${code}`, {
    colors: allOf(colors.map(colorInSentence)),
    figure:
      share === undefined ? (drawback.steps ?? drawback.pursuers ?? drawback.lead ?? 0) : chanceFigure(share),
    against: share === undefined ? against : chanceFigure(against),
  });
}

/**
 * What a move does worse than the best one, the most telling first. Empty if it has no drawback.
 * @param {{drawbacks?: Drawback[]}} option a hint's move, or a decision's `played`
 */
export const drawbackSentences = ({ drawbacks = [] }) => sentences(drawbacks.map(drawbackSentence));

/**
 * The reasons that add something to a move's name and the hand's drawbacks.
 * @param {{reasons: Reason[], drawbacks?: Drawback[]}} option
 * @param {number} index of the move in its hand
 */
export function tellingReasons({ reasons: all, drawbacks = [] }, index = 0) {
  const reasons = all.filter(({ move = 0 }) => move === index);
  if (!drawbacks.length) return reasons.every(({ kind }) => kind === "advances") ? [] : reasons;
  const said = [...LEFT_TO_DRAWBACKS, ...drawbacks.map(({ kind }) => kind)];
  return reasons.filter(({ kind }) => !said.includes(kind));
}
