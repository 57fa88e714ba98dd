// The site's large files. Each is published in small pieces, which are cached as they come, so a download
// goes on after a lost connection or a reload, whether or not the host honours Range.
// `ludo site` copies this module into the service worker, so it may import nothing.

/**
 * @typedef {object} Part
 * @property {string} folder holds the pieces, each named by its hash
 * @property {number} bytes
 * @property {number} piece_bytes
 * @property {string[]} pieces the start of each one's SHA-256, in hex
 * @typedef {{address: string, hash: string, bytes: number}} Piece
 */

export const STALLED_MS = 30_000;
/** A lost connection costs at most the pieces that are on their way. */
const PARALLEL_PIECES = 3;
/** The pauses between attempts that get no further. */
const PAUSES_MS = [0, 250, 1000];

/** The host answered, but not with the file. Any other failure is the connection's. */
export class BadFileError extends Error {}

/** Shared by all versions of a site, since an address never changes its content. @param {string} site */
export const cacheName = (site) => `fair-ludo ${site}`;

/** Where a part is cached once it is whole. @param {Part} part */
export const wholeFile = ({ folder }) => `${folder}.bin`;

/** @param {Uint8Array[]} chunks */
const lengthOf = (chunks) => chunks.reduce((sum, { length }) => sum + length, 0);

/**
 * Over plain http there is no `crypto.subtle`, and only gzip's own sum finds damage, on unpacking.
 * @param {Blob} content
 * @param {string} hash
 */
async function hasHash(content, hash) {
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(hash);
}

/**
 * Takes turns with other tabs and the service worker, but does not wait long for one that is suspended.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function exclusively(name, work) {
  /** @type {Promise<T> | undefined} */
  let working;
  await globalThis.navigator?.locks
    ?.request(name, { signal: AbortSignal.timeout(STALLED_MS) }, () => (working = work()))
    .catch(() => {});
  return working ?? work();
}

export class Downloads {
  #site;
  /** There is no cache over plain http, or where storage is blocked. */
  #opening;
  /** What has come of each piece that is not in the cache. @type {Map<string, Uint8Array<ArrayBuffer>[]>} */
  #received = new Map();

  /** @param {string} site its address */
  constructor(site) {
    this.#site = site;
    this.#opening = globalThis.caches?.open(cacheName(site)).catch(() => undefined);
  }

  /** A storage error counts as a cache miss. @param {string} address */
  async #match(address) {
    return (await this.#opening)?.match(address).catch(() => undefined);
  }

  /** @param {string} address */
  async kept(address) {
    return (await this.#match(address))?.blob().catch(() => undefined);
  }

  /**
   * Play goes on even if storage is full.
   * @param {string} address
   * @param {Blob} content
   * @returns {Promise<boolean>} whether it was stored
   */
  async keep(address, content) {
    const storing = (await this.#opening)?.put(address, new Response(content));
    return (await storing?.then(() => true).catch(() => false)) ?? false;
  }

  /** @param {(address: string) => boolean} isUnwanted */
  async discard(isUnwanted) {
    const cache = await this.#opening;
    const requests = (await cache?.keys().catch(() => [])) ?? [];
    await Promise.allSettled(
      requests.filter(({ url }) => isUnwanted(url)).map((each) => cache?.delete(each)),
    );
  }

  /** @param {Part} part */
  async has(part) {
    return Boolean(await this.#match(this.#site + wholeFile(part)));
  }

  /**
   * From the cache, or else downloaded into it. After a failure, call it again to go on.
   * @param {Part} part
   * @param {(bytes: number) => void} onProgress told how much of it is here
   */
  async obtain(part, onProgress = () => {}) {
    const [address, folder] = [this.#site + wholeFile(part), `${this.#site}${part.folder}/`];
    const known = await this.kept(address);
    if (known) return (onProgress(part.bytes), known);

    /** @type {Blob[]} */
    const contents = [];
    const queue = [...part.pieces.entries()];
    let done = 0;
    const fetchQueued = async () => {
      for (let next; (next = queue.shift());) {
        const [index, hash] = next;
        const start = index * part.piece_bytes;
        const bytes = Math.min(part.piece_bytes, part.bytes - start);
        const piece = { address: `${folder}${hash}.bin`, hash, bytes };
        const find = async () =>
          (await this.kept(piece.address)) ??
          // Another tab may have finished the part meanwhile.
          (await this.kept(address))?.slice(start, start + bytes) ??
          this.#download(piece);
        contents[index] = await exclusively(piece.address, find).catch((error) => {
          queue.length = 0;
          throw error;
        });
        onProgress((done += bytes));
      }
    };
    for (const lane of await Promise.allSettled(Array.from({ length: PARALLEL_PIECES }, fetchQueued)))
      if (lane.status === "rejected") throw lane.reason;

    // Copied, since a blob from the cache may not outlive its entry.
    const whole = new Blob([await new Blob(contents).arrayBuffer()]);
    if (await this.keep(address, whole)) await this.discard((each) => each.startsWith(folder));
    return whole;
  }

  /** @param {Piece} piece */
  async #download(piece) {
    const chunks = this.#received.get(piece.address) ?? [];
    this.#received.set(piece.address, chunks);
    for (let [failures, furthest] = [0, lengthOf(chunks)]; ;) {
      try {
        if (lengthOf(chunks) < piece.bytes) await this.#receive(piece, chunks);
        const content = new Blob(chunks);
        if (content.size !== piece.bytes || !(await hasHash(content, piece.hash))) {
          chunks.length = 0;
          throw new BadFileError(`${piece.address} is damaged`);
        }
        if (await this.keep(piece.address, content)) this.#received.delete(piece.address);
        return content;
      } catch (error) {
        if (lengthOf(chunks) > furthest) [failures, furthest] = [0, lengthOf(chunks)];
        if (failures === PAUSES_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[failures++]));
      }
    }
  }

  /**
   * Adds the rest of a piece to `chunks`, or starts them again if the host sends it all.
   * @param {Piece} piece
   * @param {Uint8Array[]} chunks
   */
  async #receive({ address, bytes }, chunks) {
    const stalled = new AbortController();
    let timer = setTimeout(() => stalled.abort(), STALLED_MS);
    let isEncoded = false;
    try {
      const response = await fetch(address, {
        // A copy in the browser's own cache would only take room, unless there is no other.
        cache: (await this.#opening) ? "no-store" : "no-cache",
        headers: chunks.length ? { Range: `bytes=${lengthOf(chunks)}-` } : {},
        signal: stalled.signal,
      });
      if (response.status >= 500 || response.status === 429) throw new Error(`${address}: the host is busy`);
      if (response.status !== 206) chunks.length = 0;
      if (!response.ok || !response.body) throw new BadFileError(`${address}: ${response.status}`);
      isEncoded = response.headers.has("Content-Encoding");
      const reader = response.body.getReader();
      for (let chunk; lengthOf(chunks) <= bytes && (chunk = (await reader.read()).value);) {
        clearTimeout(timer);
        timer = setTimeout(() => stalled.abort(), STALLED_MS);
        chunks.push(chunk);
      }
    } catch (error) {
      // A host that compresses may count a range in other bytes, or send one that the browser refuses.
      if (isEncoded) chunks.length = 0;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
