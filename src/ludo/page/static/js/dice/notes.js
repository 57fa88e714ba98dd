// What this browser notes of a game's dice as it goes, so that no host can change them unseen.

import { isClosed } from "../players.js";
import { savedGame, saveGame, SEEN_PREFIX } from "../saved.js";
import { recall, remember } from "../storage.js";

/** The last roll seen under a hash, and the list that gave it. @typedef {{last: number, contributions: string}} Sighting */

/** By hash. @type {(id: string) => Record<string, Sighting>} */
export const sightings = (id) => ({ ...recall(SEEN_PREFIX + id) });

/** @param {View} view */
const rollsIn = ({ opening, history }) => opening.length + history.filter(({ die }) => die).length;

/**
 * Note the hash before play, and the new one after a restore.
 * @param {View} view as the server gave it
 * @returns {boolean} whether a game that this browser knows has been restored since it last looked
 */
export function noteHash(view) {
  const { id, room } = view;
  const { token, hash, contributions, restoredAt, rollsBefore, retired, offer, joining } = savedGame(id);
  const isWaiting = room.status === "waiting" && !room.ended;
  const isKnown = Boolean(token || hash);
  const at = room.dice.restored_at;
  const isNew = at !== null && at !== restoredAt && !retired.some((note) => note.restoredAt === at);
  if (!isNew || isClosed(room) || !(isKnown || isWaiting)) {
    if (isWaiting || token) saveGame(id, { hash: hash ?? (isWaiting ? room.dice.hash : null) });
    return false;
  }
  saveGame(id, { hash: room.dice.hash, restoredAt: at, rollsBefore: rollsIn(view) });
  // The host may have seen an earlier offer. One for a seat must still be sent again as it was.
  if (hash !== room.dice.hash && (hash || contributions.length))
    saveGame(id, {
      retired: [...retired, { hash, contributions, restoredAt, rollsBefore }],
      contributions: [],
      offer: joining && offer,
    });
  return isKnown;
}

/** @param {View} view */
export function noteRolls(view) {
  const { hash, first, contributions } = view.room.dice;
  const [last, seen] = [rollsIn(view), sightings(view.id)];
  if (!hash || last < first || last <= seen[hash]?.last || hash !== savedGame(view.id).hash) return;
  seen[hash] = { contributions: seen[hash]?.contributions ?? contributions.join(), last };
  remember(SEEN_PREFIX + view.id, seen);
}
