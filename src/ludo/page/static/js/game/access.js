// Which game an address leads to, and getting its view with the best token that this browser has.

import { BRIEF_MS, hasCode, isOnDevice, request } from "../api.js";
import { isClosed, takesPart } from "../players.js";
import { savedGame, savedIds, saveGame } from "../saved.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";

/** As many as the server takes in one request. */
const MOST_TOKENS = 200;

/**
 * The latest game of a series, from the id of any, even a deleted one.
 * @param {string} id
 * @returns {Promise<string>}
 */
export const currentId = async (id) => (await request(`games/${id}/current`, { timeout: BRIEF_MS })).id;

/**
 * A token that the server no longer knows is dropped, and its holder watches.
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function fetchView(id) {
  const { token, spare } = savedGame(id);
  try {
    return await request(`internal/games/${id}`, { token, timeout: BRIEF_MS });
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
  // A private club's game shows nothing until the token has been found.
  const view = await fetchView(id).catch((error) => {
    if (!hasCode(error, "forbidden")) throw error;
    return null;
  });
  if (view && (takesPart(view.you) || !(view.room.is_rematch || view.room.rematch))) return view;
  const tokens = [...new Set(savedIds().flatMap((other) => savedGame(other).token ?? []))].slice(
    0,
    MOST_TOKENS,
  );
  const { token } = await request(`internal/games/${id}/tokens`, { json: { tokens }, timeout: BRIEF_MS });
  if (!token || token === savedGame(id).token) return view ?? fetchView(id);
  saveGame(id, { token });
  return fetchView(id);
}

/**
 * The game that a room's players are at now.
 * @param {string} id of any of its games
 */
export async function currentView(id) {
  try {
    const view = await firstView(id);
    if (!view.room.is_room || !view.room.rematch) return view;
  } catch (error) {
    if (isOnDevice || !hasCode(error, "not_found")) throw error;
    const view = await firstView(await currentId(id));
    if (isClosed(view.room)) toast(t("table.deleted"));
    return view;
  }
  return firstView(await currentId(id));
}
