// The site's large files: from the cache that the service worker shares, or else downloaded into it.

import { fileAddress } from "../../dom.js";

/** @typedef {{file: string, bytes: number}} Part */

const STALLED_MS = 30_000;
const SITE = fileAddress("../");

/** There is no cache over plain http, or where storage is blocked. */
const opening = self.caches?.open(`fair-ludo ${SITE}`).catch(() => undefined);

/** A storage error counts as a cache miss. @param {string} address */
const match = async (address) => (await opening)?.match(address).catch(() => undefined);

/** @param {Blob} packed */
export const unpack = (packed) =>
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {string} address */
export const kept = async (address) => (await match(address))?.blob();

/** @param {string} address */
export const discard = async (address) => (await opening)?.delete(address);

/**
 * Play goes on even if storage is full.
 * @param {string} address
 * @param {Blob} content
 */
export const keep = async (address, content) =>
  (await opening)?.put(address, new Response(content)).catch(() => {});

/** @param {Part} part */
export const isKept = async ({ file }) => Boolean(await match(SITE + file));

/**
 * @param {string} address
 * @param {(count: number) => void} onBytes
 */
async function download(address, onBytes) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  const counter = new TransformStream({
    transform(chunk, controller) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  try {
    // In the browser's own cache, a copy would only take room, and a damaged one would come back.
    const response = await fetch(address, {
      cache: (await opening) ? "no-store" : "no-cache",
      signal: stalled.signal,
    });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Unpacking checks gzip's own sum, so nothing cut short or changed is kept or used.
 * @param {Part} part
 * @param {(count: number) => void} onBytes
 */
export async function obtain({ file, bytes }, onBytes) {
  const address = SITE + file;
  const known = await kept(address).catch(() => undefined);
  if (known) onBytes(bytes);
  const packed = known ?? (await download(address, onBytes));
  try {
    const unpacked = await unpack(packed);
    if (!known) await keep(address, packed);
    return { packed, unpacked };
  } catch (error) {
    await discard(address);
    throw error;
  }
}

/**
 * Adds up the bytes of some parts as they come.
 * @param {Part[]} parts
 * @param {(share: number) => void} onProgress called at each percent
 */
export function progressOver(parts, onProgress) {
  const total = parts.reduce((sum, { bytes }) => sum + bytes, 0);
  let [come, told] = [0, 0];
  return (/** @type {number} */ count) => {
    const share = Math.min(1, Math.floor((100 * (come += count)) / total) / 100);
    if (share > told) onProgress((told = share));
  };
}
