// From a club's token to a seat in one of its games.

import { BRIEF_MS, request } from "../api.js";
import { saveGame } from "../saved.js";
import { savedClub } from "./saved.js";

/**
 * @param {string} club
 * @param {string} game
 * @param {string[]} [members] whose seats this device takes. By default, its own member's.
 */
export async function sit(club, game, members) {
  const asked = { json: { members }, token: savedClub(club).token, timeout: BRIEF_MS };
  /** @type {ClubToken} */
  const { token } = await request(`internal/clubs/${club}/games/${game}/sit`, asked);
  saveGame(game, { token });
}

/**
 * @param {import("./feed.js").ClubFeed} feed
 * @param {string} game
 * @param {string[]} [members]
 */
export async function goToSeat(feed, game, members) {
  await sit(feed.id, game, members);
  if (!feed.signal.aborted) location.hash = `#/game/${game}`;
}
