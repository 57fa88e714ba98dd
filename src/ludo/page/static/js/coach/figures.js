// The coach's chances as percentages, and gains and losses as points: one more win in 100 games.

import { percent } from "../format.js";
import { formatNumber, t } from "../wording.js";

/**
 * Only what is certain reads 0% or 100%.
 * @param {number} share
 */
export function chanceFigure(share, digits = 0, approximate = false) {
  const least = 10 ** -digits / 100;
  if (share === 0 || share === 1) return percent(share);
  if (share < least) return t("coach.chance.under", { percent: percent(least, digits) });
  if (share > 1 - least) return t("coach.chance.over", { percent: percent(1 - least, digits) });
  return approximate ? t("coach.chance.about", { percent: percent(share, digits) }) : percent(share, digits);
}

/** @param {number} accuracy */
export const accuracyFigure = (accuracy, isEstimate = false) =>
  isEstimate ? t("coach.chance.about", { percent: percent(accuracy) }) : percent(accuracy);

/** @param {boolean} approximate */
export const chancesTitle = (approximate) =>
  approximate ? t("coach.chances.rough") : t("coach.chances.exact");

/**
 * @param {number} amount gained or lost
 * @param {string} points its size, as written
 */
export function signed(amount, points) {
  if (!amount) return points;
  return amount < 0 ? t("coach.loss", { points }) : t("coach.gain", { points });
}

/** @param {number} amount */
export const finePoints = (amount) =>
  formatNumber(100 * Math.abs(amount), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Whether `finePoints` would show it as nothing. @param {number} amount */
export const isNegligible = (amount) => Math.round(1000 * Math.abs(amount)) === 0;
