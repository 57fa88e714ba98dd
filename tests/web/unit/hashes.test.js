import assert from "node:assert/strict";
import { test } from "node:test";

import { provenDie } from "../../../src/ludo/page/static/js/dice/scheme.js";
import { fromHex, hmacSha256, sha256, toHex } from "../../../src/ludo/page/static/js/dice/sha256.js";
import { fromPython } from "./from-python.js";

test("SHA-256 agrees with Python's", () => {
  for (const [message, digest] of fromPython.digests)
    assert.equal(toHex(sha256(fromHex(message))), digest, `a message of ${message.length / 2} bytes`);
});

test("HMAC agrees with Python's", () => {
  for (const [key, message, code] of fromPython.codes)
    assert.equal(toHex(hmacSha256(fromHex(key), fromHex(message))), code, `a key of ${key.length / 2} bytes`);
});

test("the dice agree with Python's", () => {
  for (const [secret, contributions, number, die] of fromPython.rolls)
    assert.equal(provenDie(secret, contributions, number), die, `roll ${number} with [${contributions}]`);
});
