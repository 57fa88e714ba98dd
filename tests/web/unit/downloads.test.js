import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { test } from "node:test";

import { BadFileError, Downloads } from "../../../src/ludo/page/static/js/device/downloads.js";

const PIECE = 1000;
const CONTENT = randomBytes(4.5 * PIECE);
const pieces = new Map(
  [0, 1, 2, 3, 4].map((index) => {
    const piece = CONTENT.subarray(index * PIECE, (index + 1) * PIECE);
    return [createHash("sha256").update(piece).digest("hex").slice(0, 12), piece];
  }),
);
const PART = { folder: "part", bytes: CONTENT.length, piece_bytes: PIECE, pieces: [...pieces.keys()] };
const LAST = PART.pieces.at(-1);

/** Starts a host and an empty cache. `answer` may change the `body`, the `status`, or the `most` that is sent. */
async function host(context, answer, { honoursRange = false } = {}) {
  const [cached, sent] = [new Map(), []];
  const cache = {
    match: async (address) => cached.get(address)?.clone(),
    put: async (address, response) => void cached.set(address, response),
    keys: async () => [...cached.keys()].map((url) => ({ url })),
    delete: async ({ url }) => cached.delete(url),
  };
  globalThis.caches = { open: async () => cache };
  const server = createServer(({ url, headers }, response) => {
    const hash = /(\w+)\.bin/.exec(url)[1];
    const from = honoursRange ? Number(/\d+/.exec(headers.range ?? "0")[0]) : 0;
    const usual = { body: pieces.get(hash).subarray(from), status: from ? 206 : 200, most: PIECE };
    const { body, status, most } = { ...usual, ...answer(hash) };
    sent.push(Math.min(most, body.length));
    response.writeHead(status, { "Content-Length": body.length, Connection: "close" });
    response.write(body.subarray(0, most));
    if (most >= body.length) response.end();
    else setTimeout(() => response.destroy(), 50);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  return { site: `http://127.0.0.1:${server.address().port}/`, cached, sent };
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const assertWhole = async (blob) => assert.deepEqual(Buffer.from(await blob.arrayBuffer()), CONTENT);

test("with Range, a line that never carries a whole piece delivers the part", async (context) => {
  const { site, cached } = await host(context, () => ({ most: 150 }), { honoursRange: true });
  await assertWhole(await new Downloads(site).obtain(PART));
  assert.deepEqual([...cached.keys()], [`${site}part.bin`]);
});

test("without Range, only the broken piece is fetched again", async (context) => {
  let breaks = 1;
  const { site, sent } = await host(context, () => breaks-- > 0 && { most: 300 });
  await assertWhole(await new Downloads(site).obtain(PART));
  assert.equal(sum(sent), CONTENT.length + 300);
});

for (const [name, fault, isBadFile] of [
  ["missing", { status: 404 }, true],
  ["changed", { body: Buffer.alloc(PIECE / 2) }, true],
  ["a page of the host's", { body: Buffer.from("<html>") }, true],
  ["refused by a busy host", { status: 503 }, false],
])
  test(`a piece that is ${name} is not kept, and after a reload only it is fetched`, async (context) => {
    let isFaulty = true;
    const { site, cached, sent } = await host(context, (hash) => isFaulty && hash === LAST && fault);
    await assert.rejects(
      new Downloads(site).obtain(PART),
      (error) => error instanceof BadFileError === isBadFile,
    );
    assert.equal(cached.size, 4);
    [isFaulty, sent.length] = [false, 0];
    await assertWhole(await new Downloads(site).obtain(PART));
    assert.deepEqual(sent, [PIECE / 2]);
  });

test("with no cache, a second call still goes on from where the first stopped", async (context) => {
  let isFaulty = true;
  const { site, sent } = await host(context, (hash) => isFaulty && hash === LAST && { status: 503 });
  delete globalThis.caches;
  const downloads = new Downloads(site);
  await assert.rejects(downloads.obtain(PART));
  [isFaulty, sent.length] = [false, 0];
  await assertWhole(await downloads.obtain(PART));
  assert.deepEqual(sent, [PIECE / 2]);
});

test("two tabs that want one part fetch each piece once between them", async (context) => {
  const { site, sent } = await host(context, () => false);
  const held = new Map();
  const request = (name, _, work) => held.set(name, Promise.resolve(held.get(name)).then(work)).get(name);
  Object.defineProperty(globalThis, "navigator", { value: { locks: { request } }, configurable: true });
  for (const blob of await Promise.all([1, 2].map(() => new Downloads(site).obtain(PART))))
    await assertWhole(blob);
  assert.equal(sum(sent), CONTENT.length);
});
