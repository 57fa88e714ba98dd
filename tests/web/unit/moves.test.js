import assert from "node:assert/strict";
import { test } from "node:test";

import { moveWords } from "../../../src/ludo/page/static/js/board/move-words.js";
import { areSpent, handAt, historyAfter } from "../../../src/ludo/page/static/js/game/history.js";
import { entrySentence, spokenMove } from "../../../src/ludo/page/static/js/game/narration.js";
import { openingSummary } from "../../../src/ludo/page/static/js/game/status.js";
import { seatNames } from "../../../src/ludo/page/static/js/players.js";
import { fromPython } from "./from-python.js";
import { languages, speak } from "./wording.js";

const { choices, cases, landmarks } = fromPython;
const NAMES = { red: "Ana", yellow: "Ben", green: "Cy" };
const ANA = { name: "Ana", isYou: false };

const buttons = ({ board, moves }, names = {}) =>
  moveWords(moves, landmarks[board], names).map((lines) => lines.join(" "));

const told = ({ board, die, moves: [move] }, player = ANA) =>
  entrySentence(player, { color: "red", die, move, obstacles: [] }, landmarks[board], NAMES);

for (const language of languages) {
  test(`no two moves share a label in ${language}`, async () => {
    await speak(language);
    for (const choice of [...choices, ...Object.values(cases)]) {
      const labels = buttons(choice, NAMES);
      assert.equal(new Set(labels).size, labels.length, `${choice.position}: ${labels}`);
    }
  });

  test(`a name that ends in a digit does not run into its roll in ${language}`, async () => {
    await speak(language);
    const player = { name: "Player 2", isYou: false };
    const said = [
      openingSummary([{ color: "red", die: 4 }], { red: player.name }),
      ...choices.slice(0, 500).map((choice) => told(choice, player)),
    ];
    for (const sentence of said) assert.doesNotMatch(sentence, /Player 2[\s\p{Cf}]*\p{Nd}/u);
  });

  test(`six bots have six names in ${language}`, async () => {
    await speak(language);
    const colors = ["red", "green", "yellow", "blue", "orange", "purple"];
    const seats = Object.fromEntries(
      colors.map((color) => [color, { kind: "bot", name: null, bot: "easy" }]),
    );
    assert.equal(new Set(Object.values(seatNames(seats))).size, 6);
  });
}

test("the generated choices include those that need a third line", async () => {
  await speak("en");
  const lines = choices.flatMap(({ board, moves }) => moveWords(moves, landmarks[board], {}));
  assert.ok(lines.some(([title, , pawn]) => title === "Capture" && pawn));
  assert.ok(lines.some(([title]) => title === "Third"));
});

test("of two captures, the one that also finishes says so", async () => {
  await speak("en");
  assert.deepEqual(buttons(cases.two_captures, NAMES).slice(0, 2), [
    "Capture Ben",
    "Capture Ben, then finish",
  ]);
});

test("events are told in order, with names, and with what sent a pawn back", async () => {
  await speak("en");
  const rest = (name) => told(cases[name]).replace("Ana rolled 2, moved 2 on", "");
  assert.equal(rest("before_jump"), ", captured Ben and jumped to the next star.");
  assert.equal(rest("after_jump"), ", jumped and captured Ben.");
  assert.equal(rest("both_stars"), ", captured Ben, jumped and captured Cy.");
  assert.equal(rest("globe"), " and was sent back by Ben on a globe.");
  assert.equal(rest("pair"), " and was sent back by Ben’s pair.");
  assert.equal(
    spokenMove(ANA, cases.both_stars.moves[0], landmarks.danish, NAMES),
    "Ana moved from step 3 to step 5 and captured Ben. The pawn jumped to step 12. There it captured Cy.",
  );
});

test("the history that events build is the record's, and each line knows its hand", () => {
  for (const { start, events, history } of fromPython.histories) {
    const built = events.reduce(
      (view, event) => ({ board: event.page.board, history: historyAfter(view, event) }),
      { board: start, history: [] },
    );
    const whole = (entry) => ({ is_held: false, ...entry });
    assert.deepEqual(built.history.map(whole), history.map(whole));
    history.forEach(({ move }, index) => {
      const { dice, spent } = handAt(history, index);
      assert.equal(areSpent(dice, spent).filter(Boolean).length, spent.length);
      assert.equal(spent.at(-1), move?.die);
    });
  }
});

test("Hindi calls a six by its name", async () => {
  await speak("hi");
  const entry = { color: "red", die: 6, move: null, obstacles: [] };
  assert.equal(entrySentence({ name: "", isYou: true }, entry, landmarks.cross), "आपका छक्का आया।");
});

test("a stand-in leaves a seat its person's name, and a bot's name is free while that bot is absent", async () => {
  await speak("en");
  const person = (name, bot = null) => ({ kind: "human", name, bot });
  assert.deepEqual(seatNames({ red: person(null, "easy"), green: person("Ruby") }), {
    red: "Red",
    green: "Ruby",
  });
  assert.deepEqual(seatNames({ red: { kind: "bot", name: null, bot: "easy" }, green: person("Ruby") }), {
    red: "Ruby",
    green: "Green Ruby",
  });
});
