import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  MOST_BYTES,
  planMerge,
  readGames,
  writeGames,
} from "../../../src/ludo/page/static/js/device/games-file.js";

const TEXT = readFileSync(new URL("../../fixtures/site-games-file-1.json", import.meta.url), "utf8");
const { games } = JSON.parse(TEXT);
const read = (...parts) => readGames(new Blob(parts));

test("format 1 is read, however it is indented, and what is written is read again", async () => {
  for (const text of [TEXT, JSON.stringify(JSON.parse(TEXT), null, 4), `\ufeff${TEXT}`, writeGames(games)])
    assert.deepEqual(await read(text), games);
});

for (const [name, fault, ...parts] of [
  ["empty", "foreign", ""],
  ["a record", "foreign", "ludo: 1\nplayers: red green\n"],
  ["other JSON", "foreign", '{"games": []}'],
  ["of a later format", "later", '{"fair-ludo-games": 2}'],
  ["cut short", "damaged", TEXT.slice(0, -40)],
  ["changed in one secret", "damaged", TEXT.replace(games[0].keys.secret, "0".repeat(64))],
  ["without games", "damaged", '{"fair-ludo-games": 1}'],
  ["of the wrong shape", "damaged", writeGames([{ ...games[0], events: [1] }])],
  ["naming a game twice", "damaged", writeGames([games[0], games[0]])],
  ["too large", "oversize", TEXT, ...Array(100).fill(new Blob([" ".repeat(MOST_BYTES / 100)]))],
])
  test(`a file that is ${name} is refused`, () => assert.rejects(read(...parts), { fault }));

const game = (id, events, generation = 0, series = "s") => ({
  id,
  keys: { secret: id, series, generation },
  events: [...events],
});

test("a game is added or extended, and never cut back or changed", () => {
  const filed = [game("new", "ab"), game("ahead", "abc"), game("same", "ab"), game("behind", "a")];
  const stored = [game("ahead", "a"), game("same", "ab"), game("behind", "abc"), game("fork", "ax")];
  assert.deepEqual(planMerge([...filed, game("fork", "abc")], stored), {
    writes: [
      { ...game("new", "ab"), seq: 2 },
      { ...game("ahead", "bc"), seq: 3 },
    ],
    present: 2,
    diverged: 1,
  });
});

test("the rematches of a game that went two ways get a series of their own, and the same each time", () => {
  const filed = [game("third", "a", 2), game("first", "ab"), game("second", "a", 1)];
  const stored = [game("first", "ax"), game("ours", "a", 1)];
  const { writes } = planMerge(filed, stored);
  assert.deepEqual(
    writes.map(({ keys }) => keys.series),
    ["second", "second"],
  );
  assert.deepEqual(planMerge(filed, [...stored, ...writes]), { writes: [], present: 2, diverged: 1 });
  assert.deepEqual(planMerge(filed, [...stored, writes[0]]).writes, [writes[1]]);
});
