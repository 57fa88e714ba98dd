// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). crypto.subtle is not available over plain http.

const BLOCK_BYTES = 64;
const LENGTH_BYTES = 8;
const ROUNDS = 64;
const [INNER_PAD, OUTER_PAD] = [0x36, 0x5c];

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < ROUNDS; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}

// The standard defines its constants as the first 32 bits after the point in the roots of primes.
const fractionBits = (/** @type {number} */ root) => (root % 1) * 2 ** 32;
const FIRST_STATE = Uint32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = Uint32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * The message, a one bit, zeros and its length in bits, filling whole blocks.
 * @param {Uint8Array} message
 */
function pad(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 1 + LENGTH_BYTES) / BLOCK_BYTES) * BLOCK_BYTES);
  bytes.set(message);
  bytes[message.length] = 0x80;
  const padded = new DataView(bytes.buffer);
  padded.setBigUint64(bytes.length - LENGTH_BYTES, BigInt(message.length * 8));
  return padded;
}

/**
 * Mix one block into the state. Storing in a Uint32Array takes each sum modulo 2 ** 32.
 * @param {Uint32Array} state
 * @param {DataView} padded
 * @param {number} offset
 */
function compress(state, padded, offset) {
  const words = new Uint32Array(ROUNDS);
  for (let round = 0; round < 16; round++) words[round] = padded.getUint32(offset + 4 * round);
  for (let round = 16; round < ROUNDS; round++) {
    const [early, late] = [words[round - 15], words[round - 2]];
    const earlyMix = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const lateMix = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[round] = words[round - 16] + earlyMix + words[round - 7] + lateMix;
  }
  const work = state.slice();
  for (let round = 0; round < ROUNDS; round++) {
    const [a, b, c, , e, f, g, h] = work;
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const carried = h + choice + ROUND_CONSTANTS[round] + words[round];
    work.copyWithin(1, 0);
    work[4] += carried;
    work[0] = carried + majority;
  }
  work.forEach((word, index) => (state[index] += word));
}

/** @param {Uint8Array} message */
export function sha256(message) {
  const state = FIRST_STATE.slice();
  const padded = pad(message);
  for (let offset = 0; offset < padded.byteLength; offset += BLOCK_BYTES) compress(state, padded, offset);
  const digest = new DataView(new ArrayBuffer(state.byteLength));
  state.forEach((word, index) => digest.setUint32(4 * index, word));
  return new Uint8Array(digest.buffer);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  /** @type {(mask: number, bytes: Uint8Array) => Uint8Array} */
  const keyed = (mask, bytes) => sha256(Uint8Array.from([...block.map((byte) => byte ^ mask), ...bytes]));
  return keyed(OUTER_PAD, keyed(INNER_PAD, message));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
