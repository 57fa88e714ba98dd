// Getting a game's view with the best token that this browser has.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { takesPart } from "../players.js";
import { savedGame, savedIds, saveGame } from "../saved.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";

/** As many as the server takes in one request. */
const MOST_TOKENS = 200;

/**
 * @param {string} id
 * @param {string | null} token
 * @returns {Promise<View>}
 */
export const getView = (id, token) => request(`internal/games/${id}`, { token, timeout: BRIEF_MS });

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

/**
 * The view on first opening a game. A token lasts through rematches, so one from another game may fit.
 * @param {string} id
 */
export async function firstView(id) {
  const view = await fetchView(id);
  if (takesPart(view.you) || !(view.room.is_rematch || view.room.rematch)) return view;
  const tokens = [...new Set(savedIds().map((other) => savedGame(other).token))].slice(0, MOST_TOKENS);
  const { token } = await request(`internal/games/${id}/tokens`, { json: { tokens }, timeout: BRIEF_MS });
  if (!token || token === savedGame(id).token) return view;
  saveGame(id, { token });
  return fetchView(id);
}
