// How far a saved or recorded game has come.

import { t } from "../wording.js";

/**
 * @param {Board} board
 * @param {Record<Color, string>} names
 * @param {Color | null} you spoken to in the second person
 */
export function progressLabel({ phase, winners, turn }, names, you = null) {
  const subject = (/** @type {Color} */ color) => ({ name: names[color], isYou: color === you });
  if (phase !== "over")
    return turn ? t("saved.progress.to_play", { player: subject(turn) }) : t("saved.progress.not_started");
  const [player, partner] = (winners.at(-1) === you ? [...winners].reverse() : winners).map(subject);
  return partner
    ? t("saved.progress.won_together", { player, partner: partner.name })
    : t("saved.progress.won", { player });
}
