// What this browser stores for each club: its token, and the name under which the first screen lists it.

import { recallFields, remember } from "../storage.js";

/**
 * @typedef {object} SavedClub
 * @property {string | null} token
 * @property {string} name
 * @property {{key: string, name: string} | null} joining a request to join that has had no answer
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
  const blank = { token: null, name: "", joining: null, table: "" };
  return recallFields(`club.${id}`, blank, {
    token: isCode,
    joining: ({ key, name }) => isCode(key) && typeof name === "string",
  });
}

/**
 * @param {string} id
 * @param {Partial<SavedClub>} changes
 */
export const saveClub = (id, changes) => remember(`club.${id}`, { ...savedClub(id), ...changes });

/** @param {string} id */
export function forgetClub(id) {
  for (const kind of ["club", "club-game", "club-evening"]) remember(`${kind}.${id}`, null);
}
