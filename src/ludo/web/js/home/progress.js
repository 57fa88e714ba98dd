// How far a saved or recorded game has come.

import { allOf } from "../format.js";
import { t } from "../wording.js";

/**
 * @param {Board} board
 * @param {Record<Color, string>} names
 */
export function progressLabel({ phase, winners, turn }, names) {
  if (phase !== "over")
    return turn ? t("home.progress.to_play", { name: names[turn] }) : t("home.progress.not_started");
  return t("home.progress.won", {
    count: winners.length,
    names: allOf(winners.map((color) => names[color])),
  });
}
