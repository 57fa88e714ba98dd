// Deleting a game for everyone. Only its host can.

import { request } from "../api.js";
import { forgetGame, savedGame } from "../saved.js";
import { confirmed } from "../ui/dialog.js";
import { t } from "../wording.js";

/**
 * @param {string} id
 * @returns {Promise<boolean>} whether the player went through with it
 */
export async function deleteGame(id) {
  if (
    !(await confirmed({
      title: t("common.delete_game.title"),
      warning: t("common.delete_game.warning"),
      action: t("common.delete_game.action"),
    }))
  )
    return false;
  await request(`internal/games/${id}`, { method: "DELETE", token: savedGame(id).token });
  forgetGame(id);
  return true;
}
