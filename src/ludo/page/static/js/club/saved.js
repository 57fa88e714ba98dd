// What this browser keeps of each club: its token, and the name under which the first screen lists it.

import { recallFields, remember } from "../storage.js";

/**
 * @typedef {object} KeptClub
 * @property {string | null} token
 * @property {string} name
 * @property {{key: string, name: string} | null} joining a request to join that has had no answer
 * @property {string} table the last one to which this browser was taken, so that going back is no trap
 */

/** @param {unknown} value */
export const isCode = (value) => typeof value === "string" && /^[\w-]+$/.test(value);

/**
 * @param {string} id
 * @returns {KeptClub}
 */
export function keptClub(id) {
  /** @type {KeptClub} */
  const blank = { token: null, name: "", joining: null, table: "" };
  return recallFields(`club.${id}`, blank, {
    token: isCode,
    joining: ({ key, name }) => isCode(key) && typeof name === "string",
  });
}

/**
 * @param {string} id
 * @param {Partial<KeptClub>} changes
 */
export const keepClub = (id, changes) => remember(`club.${id}`, { ...keptClub(id), ...changes });

/** @param {string} id */
export function forgetClub(id) {
  for (const kind of ["club", "club-game", "club-evening"]) remember(`${kind}.${id}`, null);
}
