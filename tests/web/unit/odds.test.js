import assert from "node:assert/strict";
import { test } from "node:test";

import { chanceOfRun } from "../../../src/ludo/page/static/js/dice/odds.js";

const ROLLS = 11;
// Every sequence of sixes (1) and other faces (0).
const sequences = Array.from({ length: 2 ** ROLLS }, (_, bits) => bits.toString(2).padStart(ROLLS, "0"));
const chanceOf = (sequence) => 5 ** sequence.replaceAll("1", "").length / 6 ** ROLLS;

for (let run = 1; run <= ROLLS + 1; run++)
  test(`the chance of ${run} rolls in a row without a six is exact`, () => {
    const withRun = sequences.filter((sequence) => sequence.includes("0".repeat(run)));
    const counted = withRun.reduce((sum, sequence) => sum + chanceOf(sequence), 0);
    const computed = chanceOfRun(run, ROLLS);
    assert.ok(Math.abs(computed - counted) < 1e-12, `${computed} is not ${counted}`);
  });
