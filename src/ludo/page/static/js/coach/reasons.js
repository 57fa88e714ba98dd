// The coach's reasons for a move, a sentence for each kind.

import { allOf, ordinal, percent, sentences } from "../format.js";
import { colorInSentence } from "../players.js";
import { t } from "../wording.js";

/**
 * @param {Reason[]} alike of one kind, which differ only in the colour that they name
 * @param {boolean} hasShields
 */
function reasonSentence(alike, hasShields) {
  const { kind, place = 1, risk = 0, left = 0 } = alike[0];
  const colors = [...new Set(alike.flatMap(({ color }) => color ?? []))];
  const code = hasShields ? kind.replace("blockade", "shield") : kind;
  return t(`coach.reason.${code}`, {
    colors: allOf(colors.map(colorInSentence)),
    place: ordinal(place),
    risk: percent(risk),
    left: percent(left),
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
