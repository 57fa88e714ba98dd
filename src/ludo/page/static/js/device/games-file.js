// The file of all games: writing it, reading it, and fitting its games in among a device's. See docs/site.md.

import { sha256, toHex } from "../dice/sha256.js";

/** @import { Keys, Write } from "./indexeddb.js" */
/**
 * @typedef {{id: string, keys: Keys, events: string[]}} Log
 * @typedef {Log & {noted: Pick<Kept, "hash" | "contributions">}} FiledGame
 * @typedef {"foreign" | "damaged" | "later"} FileFault
 */

const NAME = "fair-ludo-games";
const FORMAT = 1;
/** Enough of a file to tell what it is, even if it has been cut short or indented. */
const HEAD_BYTES = 64;
const HEAD = new RegExp(`^\\s*\\{\\s*"${NAME}"\\s*:\\s*(\\d+)`);
/** It is read whole, which a phone must have the memory for. */
export const MOST_BYTES = 100_000_000;

export class GamesFileError extends Error {
  /** @param {FileFault | "oversize"} fault */
  constructor(fault) {
    super(fault);
    this.fault = fault;
  }
}

/** @param {unknown} games */
const checksumOf = (games) => toHex(sha256(new TextEncoder().encode(JSON.stringify(games))));

/** @param {FiledGame[]} games */
export function writeGames(games) {
  const text = JSON.stringify({ [NAME]: FORMAT, sha256: checksumOf(games), games });
  if (new Blob([text]).size > MOST_BYTES) throw new GamesFileError("oversize");
  return text;
}

/** Its format's number, or 0 if it is another kind of file. @param {Blob} file */
export const formatOf = async (file) => Number(HEAD.exec(await file.slice(0, HEAD_BYTES).text())?.[1] ?? 0);

/** Python checks what the keys and events say. @param {any} game */
const isGame = (game) =>
  [game?.id, game?.keys?.secret, game?.keys?.series].every((text) => typeof text === "string") &&
  Number.isInteger(game.keys.generation) &&
  Array.isArray(game.events) &&
  game.events.every((/** @type {unknown} */ event) => typeof event === "string");

/** @param {string} text */
function parsed(text) {
  try {
    const { games, sha256: checksum } = JSON.parse(text);
    const isSound = games.every(isGame) && checksumOf(games) === checksum;
    return isSound && new Set(games.map((/** @type {Log} */ { id }) => id)).size === games.length && games;
  } catch {
    return false;
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<FiledGame[]>}
 */
export async function readGames(file) {
  const format = await formatOf(file);
  if (!format) throw new GamesFileError("foreign");
  if (format > FORMAT) throw new GamesFileError("later");
  if (file.size > MOST_BYTES) throw new GamesFileError("oversize");
  const games = parsed(await file.text());
  if (!games) throw new GamesFileError("damaged");
  return games;
}

/**
 * What to store. A game that is here already is only ever extended, so nothing on the device is lost.
 * @param {Log[]} filed
 * @param {Log[]} stored
 */
export function planMerge(filed, stored) {
  const here = new Map(stored.map((game) => [game.id, game]));
  /** @type {Omit<Write, "summary">[]} */
  const writes = [];
  let [present, diverged] = [0, 0];
  /** Rematches of a game that went two ways need a series of their own. @type {Map<string, string | null>} */
  const branches = new Map();

  for (const { id, keys, events } of [...filed].sort((a, b) => a.keys.generation - b.keys.generation)) {
    if (branches.get(keys.series) === null) branches.set(keys.series, id);
    const own = here.get(id) ?? {
      keys: { ...keys, series: branches.get(keys.series) ?? keys.series },
      events: [],
    };
    const agrees = own.events.slice(0, events.length).every((event, index) => event === events[index]);
    if (!agrees || own.keys.secret !== keys.secret) {
      diverged++;
      branches.set(keys.series, null);
    } else if (here.has(id) && own.events.length >= events.length) present++;
    else writes.push({ id, keys: own.keys, seq: events.length, events: events.slice(own.events.length) });
  }
  return { writes, present, diverged };
}
