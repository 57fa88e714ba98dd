import assert from "node:assert/strict";
import { test } from "node:test";

import { checkDice } from "../../../src/ludo/page/static/js/dice/check.js";
import { evidenceAtTable } from "../../../src/ludo/page/static/js/dice/evidence.js";
import { remember } from "../../../src/ludo/page/static/js/storage.js";
import { fromPython } from "./from-python.js";

const { view: finished, contribution } = fromPython;
remember(`game.${finished.id}`, { hash: finished.room.dice.hash, contributions: [contribution] });
// With no catalogue, the page reports each player's name as missing. The check does not use them.
globalThis.reportError = () => {};

const OTHER = "0".repeat(64);
const changeDie = (roll) => (roll.die = (roll.die % 6) + 1);
const CHANGES = [
  ["a changed opening roll", "roll", ({ opening }) => changeDie(opening[0])],
  ["a changed last roll", "roll", ({ history }) => changeDie(history.at(-1))],
  ["a dropped roll", "roll", ({ history }) => history.shift()],
  ["an added contribution", "roll", ({ room }) => room.dice.contributions.push("cd".repeat(16))],
  ["a dropped contribution", "contribution", ({ room }) => (room.dice.contributions = [])],
  ["another secret", "secret", ({ room }) => (room.dice.secret = OTHER)],
  ["no secret", "withheld", ({ room }) => (room.dice.secret = null)],
  ["another hash", "hash", ({ room }) => (room.dice.hash = OTHER)],
  ["no hash", "hash", ({ room }) => (room.dice.hash = null)],
];

test("a game as the server sent it is proven", () => {
  assert.equal(checkDice(evidenceAtTable(finished)).status, "proven");
});

for (const [name, kind, change] of CHANGES)
  test(`${name} is a mismatch`, () => {
    const view = structuredClone(finished);
    change(view);
    const { status, faults } = checkDice(evidenceAtTable(view));
    assert.deepEqual([status, faults[0]?.kind], ["mismatch", kind]);
  });
