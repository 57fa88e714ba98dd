// The games in IndexedDB. Every later version must open what is stored here: see docs/site.md.

import { upgraded } from "./old-summaries.js";

/**
 * @typedef {{secret: string, series: string, generation: number}} Keys
 * @typedef {{id: string, seq: number, keys: Keys, summary: Summary}} Game
 * @typedef {Game & {events: string[]}} Write the events that bring a game to its `seq`
 * @typedef {{games: IDBObjectStore, events: IDBObjectStore}} Stores
 */

const DATABASE = "fair-ludo";
const FORMAT = 1;

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(DATABASE, FORMAT);
  request.onupgradeneeded = () => {
    const games = request.result.createObjectStore("games", { keyPath: "id" });
    games.createIndex("series", ["keys.series", "keys.generation"]);
    request.result.createObjectStore("events");
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Run a transaction, and wait until it is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T>} work
 */
async function inTransaction(mode, work) {
  try {
    const database = await (opening ??= open());
    const transaction = database.transaction(["games", "events"], mode, { durability: "strict" });
    const stored = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
    });
    const stores = { games: transaction.objectStore("games"), events: transaction.objectStore("events") };
    return (await Promise.all([work(stores), stored]))[0];
  } catch (error) {
    opening = null; // A browser may close the connection of a suspended page.
    // Pyodide does not recognise an error with no stack, such as Chromium's QuotaExceededError.
    const { name, message } = /** @type {Error} */ (error);
    throw Object.assign(new Error(message), { name });
  }
}

/**
 * @param {string} id
 * @param {number} after
 */
const eventsOf = (id, after = 0) => IDBKeyRange.bound([id, after + 1], [id, Infinity]);

/** @returns {Promise<string[]>} */
export const storedIds = () =>
  inTransaction("readonly", async ({ games }) => (await result(games.getAllKeys())).map(String));

/**
 * @param {string[]} ids
 * @returns {Promise<Summary[]>}
 */
export const storedSummaries = (ids) =>
  inTransaction("readonly", async ({ games }) =>
    (await Promise.all(ids.map((id) => result(games.get(id))))).flatMap((game) =>
      game?.summary ? upgraded(game.summary) : [],
    ),
  );

/** @returns {Promise<import("./games-file.js").Log[]>} */
export const readAll = () =>
  inTransaction("readonly", async ({ games, events }) =>
    Promise.all(
      (await result(games.getAll())).map(async ({ id, keys }) => ({
        id,
        keys,
        events: await result(events.getAll(eventsOf(id))),
      })),
    ),
  );

/**
 * @param {string} id
 * @param {number} after
 */
export const read = (id, after) =>
  inTransaction("readonly", async ({ games, events }) => {
    const game = await result(games.get(id));
    return game ? { keys: game.keys, events: await result(events.getAll(eventsOf(id, after))) } : null;
  });

/**
 * The ids of a series' games, oldest first.
 * @param {string} name
 * @param {number} fromGeneration
 */
export const series = (name, fromGeneration) =>
  inTransaction("readonly", ({ games }) =>
    result(games.index("series").getAllKeys(IDBKeyRange.bound([name, fromGeneration], [name, Infinity]))),
  );

/**
 * @param {Write[]} writes
 * @returns {Promise<boolean>} false, with nothing stored, unless each game is where its events begin
 */
export const append = (writes) =>
  inTransaction("readwrite", async ({ games, events }) => {
    for (const { id, seq, events: added } of writes)
      if (((await result(games.get(id)))?.seq ?? 0) !== seq - added.length) return false;
    for (const { events: added, ...game } of writes) {
      games.put(game);
      added.forEach((body, index) => events.add(body, [game.id, game.seq - added.length + index + 1]));
    }
    return true;
  });

/** @param {string} id */
export const remove = (id) =>
  inTransaction("readwrite", async ({ games, events }) => {
    games.delete(id);
    events.delete(eventsOf(id));
  });

/** It carries the id of each game that changes. Firefox blocks it along with storage, and then none does. */
export function channelToOtherTabs() {
  try {
    return new BroadcastChannel("fair-ludo");
  } catch {
    return null;
  }
}
