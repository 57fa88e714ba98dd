// The large files as the worker uses them: Python's own, and the bots' data.

import { fileAddress } from "../../dom.js";
import { BadFileError, Downloads, wholeFile } from "../downloads.js";

/** @import { Part } from "../downloads.js" */
/** @typedef {Record<string, Part>} Parts by name */

export const downloads = new Downloads(fileAddress("../"));

/** @param {Blob} packed */
export const unpack = (packed) =>
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/**
 * Unpacking checks gzip's own sum, so a copy that was damaged in the cache is dropped and not used.
 * @param {Part} part
 * @param {Blob} packed
 */
export const unpackPart = (part, packed) =>
  unpack(packed).catch(async (cause) => {
    await downloads.discard((address) => address.endsWith(wholeFile(part)));
    throw new BadFileError(`${part.folder} is damaged`, { cause });
  });

/** The names of those that are not in the cache. @param {Parts} parts */
export async function missingOf(parts) {
  const held = await Promise.all(Object.values(parts).map((part) => downloads.has(part)));
  return Object.keys(parts).filter((_, index) => !held[index]);
}

/**
 * Adds up how much of some parts is here. The function that it returns takes the news of one part.
 * @param {Parts} parts
 * @param {(share: number) => void} onProgress called only when there is more than ever before
 */
export function progressOver(parts, onProgress) {
  const total = Object.values(parts).reduce((sum, { bytes }) => sum + bytes, 0);
  /** @type {Record<string, number>} */
  const here = {};
  return (/** @type {string} */ name, /** @type {number} */ bytes) => {
    if (bytes <= (here[name] ?? 0)) return;
    here[name] = bytes;
    onProgress(Math.floor((100 * Object.values(here).reduce((sum, each) => sum + each)) / total) / 100);
  };
}
