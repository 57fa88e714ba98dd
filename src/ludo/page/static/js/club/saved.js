// What this browser stores for each club: its token, and the name under which the first screen lists it.

import { hasCode } from "../api.js";
import { randomHex } from "../saved.js";
import { recallFields, remember } from "../storage.js";

/**
 * @typedef {object} SavedClub
 * @property {string | null} token
 * @property {string} name
 * @property {string | null} invitation the code in the club's link, which it has once that has been replaced
 * @property {{key: string, purpose: string} | null} pending another request for a token that has had no answer
 * @property {{key: string, name: string} | null} joining a request to join that has had no answer
 * @property {string} askedAs the name that was typed to be let back into a private club, which does not repeat it
 * @property {string} table the last one that this browser was sent to, so that Back does not redirect again
 */

/** @param {unknown} value */
export const isCode = (value) => typeof value === "string" && /^[\w-]+$/.test(value);

/**
 * @param {string} id
 * @returns {SavedClub}
 */
export function savedClub(id) {
  /** @type {SavedClub} */
  const blank = {
    token: null,
    name: "",
    invitation: null,
    pending: null,
    joining: null,
    askedAs: "",
    table: "",
  };
  return recallFields(`club.${id}`, blank, {
    token: isCode,
    invitation: isCode,
    pending: ({ key, purpose }) => isCode(key) && typeof purpose === "string",
    joining: ({ key, name }) => isCode(key) && typeof name === "string",
  });
}

/**
 * @param {string} id
 * @param {Partial<SavedClub>} changes
 */
export const saveClub = (id, changes) => remember(`club.${id}`, { ...savedClub(id), ...changes });

/**
 * Get this browser a new token. The key is kept until there is an answer, so that a retry gets the same one.
 * @param {string} id
 * @param {string} purpose
 * @param {(key: string) => Promise<ClubToken>} send
 */
export async function obtainToken(id, purpose, send) {
  const { pending } = savedClub(id);
  const key = pending?.purpose === purpose ? pending.key : randomHex();
  saveClub(id, { pending: { key, purpose } });
  try {
    saveClub(id, { token: (await send(key)).token, pending: null, joining: null, table: "" });
  } catch (error) {
    if (!hasCode(error, "offline")) saveClub(id, { pending: null });
    throw error;
  }
}

/** @param {string} id */
export function forgetClub(id) {
  for (const kind of ["club", "club-game", "club-evening", "club-table"]) remember(`${kind}.${id}`, null);
}
