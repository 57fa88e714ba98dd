// Deleting a game for everyone, which is its host's to do.

import { text } from "../../text/en/common.js";
import { request } from "../api.js";
import { forgetGame, savedGame } from "../saved.js";
import { confirmed } from "../ui/dialog.js";

/**
 * @param {string} id
 * @returns {Promise<boolean>} whether the player went through with it
 */
export async function deleteGame(id) {
  if (!(await confirmed(text.deleteGame))) return false;
  await request(`internal/games/${id}`, { method: "DELETE", token: savedGame(id).token });
  forgetGame(id);
  return true;
}
