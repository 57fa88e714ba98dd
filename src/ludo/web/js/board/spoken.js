// The board in words, for screen readers.

import { sentences, series } from "../format.js";
import { colorInSentence, colorName, colorsOf } from "../players.js";
import { t } from "../wording.js";
import { opposite } from "./layout.js";

/**
 * @param {number} step
 * @param {Landmarks} landmarks
 */
export function stepName(step, { yard, lap_end, finish }) {
  if (step === yard) return t("common.step.yard");
  if (step === finish) return t("common.step.finish");
  return step > lap_end ? t("common.step.ramp", { space: step - lap_end }) : t("common.step.track", { step });
}

/**
 * @param {ByColor<number[]>} pawns
 * @param {Landmarks} landmarks
 * @param {boolean} teams
 */
export function spokenPosition(pawns, landmarks, teams) {
  const byColor = colorsOf(pawns).map((color) => {
    const steps = series((pawns[color] ?? []).map((step) => stepName(step, landmarks)));
    return teams
      ? t("common.position.team_pawns", {
          color: colorName(color),
          partner: colorInSentence(opposite(color)),
          steps,
        })
      : t("common.position.pawns", { color: colorName(color), steps });
  });
  return sentences([t("common.position.intro"), ...byColor]);
}
