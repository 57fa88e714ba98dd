// Finished reviews. They are a cache, in a database of its own, so any failure here only costs time.

import { sha256, toHex } from "../dice/sha256.js";
import { fileAddress } from "../dom.js";
import { result } from "./indexeddb.js";

const DATABASE = "fair-ludo-reviews";
/** In characters of JSON: a few dozen games. */
const MOST_SIZE = 6_000_000;

/**
 * The page's folder is named for a hash that covers the coach's code and data.
 * @param {string} record
 */
const keyOf = (record) => toHex(sha256(new TextEncoder().encode(`${fileAddress("")}\n${record}`)));

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(reviews: IDBObjectStore) => Promise<T>} work
 */
async function inStore(mode, work) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("reviews", { keyPath: "key" }).createIndex("age", ["saved", "size"]);
  const database = await result(opening);
  try {
    return await work(database.transaction("reviews", mode).objectStore("reviews"));
  } finally {
    database.close();
  }
}

/**
 * @param {string} record
 * @returns {Promise<Review | null>}
 */
export const storedReview = (record) =>
  inStore("readonly", async (reviews) => JSON.parse((await result(reviews.get(keyOf(record)))).text)).catch(
    () => null,
  );

/**
 * The oldest make room for it.
 * @param {string} record
 * @param {Review} review
 */
export async function storeReview(record, review, mostSize = MOST_SIZE) {
  const text = JSON.stringify(review);
  if (text.length > mostSize) return;
  await inStore("readwrite", async (reviews) => {
    reviews.put({ key: keyOf(record), saved: Date.now(), size: text.length, text });
    const newestFirst = reviews.index("age").openKeyCursor(null, "prev");
    for (let total = 0, cursor; (cursor = await result(newestFirst)); cursor.continue()) {
      total += /** @type {number[]} */ (cursor.key)[1];
      if (total > mostSize) reviews.delete(cursor.primaryKey);
    }
  }).catch(() => {});
}
