// The dice scheme fair-ludo-1, as docs/dice.md gives it.

import { fromHex, hmacSha256, sha256, toHex } from "./sha256.js";

/** The bytes below this fall evenly on the six faces. */
const EVEN_BYTES = 252;

/** @param {string} secret */
export const hashOf = (secret) => toHex(sha256(fromHex(secret)));

/**
 * @param {string} secret
 * @param {string[]} contributions
 * @param {number} number of the roll, from 1
 */
export function provenDie(secret, contributions, number) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`fair-ludo-1:${contributions.join(",")}:${number}:${block}`);
    const even = hmacSha256(fromHex(secret), message).find((byte) => byte < EVEN_BYTES);
    if (even !== undefined) return (even % 6) + 1;
  }
}
