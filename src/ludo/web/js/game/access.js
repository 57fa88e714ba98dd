// Getting a game's view with the best token that this browser has.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { savedGame, saveGame } from "../saved.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";

/**
 * @param {string} id
 * @param {string | null} token
 * @returns {Promise<View>}
 */
const getView = (id, token) => request(`internal/games/${id}`, { token, timeout: BRIEF_MS });

/**
 * Take up the token of a resume link or a seat link, once the server has shown that it is good.
 * @param {string} id
 * @param {string} token
 */
export async function adoptToken(id, token) {
  const held = savedGame(id).token;
  if (token === held) return;
  try {
    // A link mangled on its way may hold characters that no header can carry.
    const offered = await getView(id, encodeURIComponent(token));
    const holdsHost = held !== null && (await getView(id, held).catch(() => null))?.you.host;
    // A host who tries out a guest's link must not lose the room.
    if (holdsHost && !offered.you.host) toast(t("table.link_is_for_guest"));
    else saveGame(id, { token, spare: held });
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    toast(t("table.link_expired"));
  }
}

/**
 * A token that the server no longer knows is dropped, and its holder watches.
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function fetchView(id) {
  const { token, spare } = savedGame(id);
  try {
    return await getView(id, token);
  } catch (error) {
    if (!token || !hasCode(error, "unauthorized")) throw error;
    saveGame(id, { token: spare, spare: null });
    if (!spare) toast(t("table.seat_lost"));
    return fetchView(id);
  }
}
