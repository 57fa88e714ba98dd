// This browser's games: the token for each, and what it noted about the dice before play.

import { keys, recallFields, remember } from "./storage.js";

/**
 * @typedef {{name: string, color?: Color}} Joining
 * @typedef {{link: string, key: string, name: string | null}} Claiming
 * @typedef {object} SavedExtras
 * @property {string | null} token
 * @property {string | null} spare the token that a link replaced, for when the link's stops working
 * @property {{key: string, contribution: string} | null} offer sent, but not yet acknowledged
 * @property {Joining | null} joining a request for a seat that has had no answer
 * @property {Claiming | null} claiming a link whose opening has had no answer
 * @property {string} askKey the Idempotency-Key of an unanswered request to be let back in
 * @property {boolean} isAsking whether it waits to be let back in
 * @property {string} tunnel the tunnel's address in the last invitation that its host was shown
 * @property {Kept[]} retired what it had noted before each restore
 * @property {number} opened
 * @typedef {Kept & SavedExtras} Saved
 */

const PREFIX = "game.";
/** Apart from the rest, since it changes with each roll. dice/notes.js keeps it. */
export const SEEN_PREFIX = "dice.";

/** The format of tokens, hashes and contributions. @param {unknown} value */
const isCode = (value) => typeof value === "string" && /^[\w-]+$/.test(value);
/** @param {unknown} list */
const areCodes = (list) => Array.isArray(list) && list.every(isCode);

/**
 * @param {string} id
 * @returns {Saved}
 */
export function savedGame(id) {
  /** @type {Saved} */
  const blank = {
    token: null,
    spare: null,
    hash: null,
    contributions: [],
    restoredAt: null,
    rollsBefore: 0,
    retired: [],
    offer: null,
    joining: null,
    claiming: null,
    askKey: "",
    isAsking: false,
    tunnel: "",
    opened: 0,
  };
  return recallFields(PREFIX + id, blank, {
    token: isCode,
    spare: isCode,
    hash: isCode,
    contributions: areCodes,
    restoredAt: Number.isFinite,
    retired: (list) => Array.isArray(list) && list.every((note) => areCodes(note?.contributions)),
    offer: ({ key, contribution }) => isCode(key) && isCode(contribution),
    joining: ({ name }) => typeof name === "string",
    claiming: ({ link, key }) => isCode(link) && isCode(key),
    askKey: isCode,
  });
}

/**
 * @param {string} id
 * @param {Partial<Saved>} changes
 */
export function saveGame(id, changes) {
  remember(PREFIX + id, { ...savedGame(id), ...changes, opened: Date.now() });
}

/**
 * A new token holds in each game of the series in which the old one did.
 * @param {string} id
 * @param {string} token
 */
export function adoptToken(id, token) {
  const old = savedGame(id).token;
  for (const other of savedIds().filter((each) => savedGame(each).token === old))
    remember(PREFIX + other, { ...savedGame(other), token });
  saveGame(id, { token });
}

/** @param {string} id */
export function forgetGame(id) {
  remember(SEEN_PREFIX + id, null);
  remember(PREFIX + id, null);
}

/** The games in which this browser has a token, the last opened first. */
export function savedIds() {
  const ids = keys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  const games = ids.map((id) => ({ id, ...savedGame(id) })).filter((game) => game.token);
  return games.sort((a, b) => b.opened - a.opened).map((game) => game.id);
}

export const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/**
 * Add this browser's randomness to a game's dice. The hash is noted first, and only a restore replaces it.
 * A retry after a lost answer sends the same offer again.
 * @template T
 * @param {View} view
 * @param {(offer: {key: string, contribution: string}) => Promise<T>} send
 */
export async function contribute({ id, room }, send) {
  const saved = savedGame(id);
  const offer = saved.offer ?? { key: randomHex(), contribution: randomHex() };
  saveGame(id, { hash: saved.hash ?? room.dice.hash, offer });
  const answer = await send(offer);
  const contributions = [...new Set([...savedGame(id).contributions, offer.contribution])];
  saveGame(id, { offer: null, contributions });
  return answer;
}
