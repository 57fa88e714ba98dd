// The board in words, for screen readers.

import { allOf, sentences, series } from "../format.js";
import { colorInSentence, colorName, colorsOf } from "../players.js";
import { t } from "../wording.js";
import { isHome, isPastLap } from "./steps.js";

/**
 * @param {number} step
 * @param {Landmarks} landmarks
 */
export function stepName(step, landmarks) {
  const { yard, lap_end, goal, finish } = landmarks;
  if (step === yard) return t("common.step.yard");
  if (isHome(step, landmarks) && goal < finish) return t("common.step.goal", { space: step - lap_end });
  if (step === finish) return t("common.step.finish");
  return isPastLap(step, landmarks)
    ? t("common.step.ramp", { space: step - lap_end })
    : t("common.step.track", { step });
}

/**
 * @param {number} step
 * @param {Geometry} geometry
 */
function spokenPlace(step, { landmarks, stars, globes }) {
  if (stars.includes(step)) return t("common.step.star", { step });
  return globes.includes(step) ? t("common.step.globe", { step }) : stepName(step, landmarks);
}

/**
 * @param {ByColor<number[]>} pawns
 * @param {import("./layout.js").Layout} layout
 * @param {boolean} teams
 * @param {Color[]} shut those whose ramps are
 */
export function spokenPosition(pawns, layout, teams, shut) {
  const byColor = colorsOf(pawns).map((color) => {
    const steps = series((pawns[color] ?? []).map((step) => spokenPlace(step, layout.geometry)));
    return teams
      ? t("common.position.team_pawns", {
          color: colorName(color),
          partner: colorInSentence(layout.opposite(color)),
          steps,
        })
      : t("common.position.pawns", { color: colorName(color), steps });
  });
  const ramps = shut.length > 0 && t("common.position.shut", { colors: allOf(shut.map(colorInSentence)) });
  return sentences([t("common.position.intro"), ...byColor, ramps]);
}
