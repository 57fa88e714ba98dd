// A move tried in place of the one that was played, and a new game that goes on from it.

import { getCatalog } from "../api.js";
import { isHome } from "../board/steps.js";
import { botSeat, createGame } from "../home/draft.js";
import { boardAt } from "../replay/stage.js";

/** @import { Viewer } from "../replay/screen.js" */

/** Takes the seat of any other person when a player goes on from a lesson. */
const STAND_IN = "hard";

/**
 * One colour for each side that had resigned before a line: of partners, the one that is surely still racing.
 * @param {Viewer} viewer
 * @param {number} entry
 */
function resignersBy({ replay, board: { landmarks } }, entry) {
  const { pawns } = boardAt(replay, entry);
  const home = (/** @type {Color} */ color) =>
    pawns[color]?.filter((step) => isHome(step, landmarks)).length ?? 0;
  return replay.resignations
    .filter(({ after }) => after <= entry)
    .map(({ colors }) => [...colors].sort((a, b) => home(a) - home(b))[0]);
}

/**
 * The record of a game that begins at a decision, and has these moves as its answer.
 * @param {Viewer} viewer
 * @param {Decision} decision
 * @param {Move[]} moves of one hand, in order
 */
export function recordOfTry(viewer, { entry, color }, moves) {
  const { replay } = viewer;
  const { players, rules, steps } = replay;
  const resigning = resignersBy(viewer, entry).map((resigner) => `${resigner} resigns\n`);
  const [format] = replay.record.split("\n", 1);
  // Only the first move shares its line with a roll, and not even that if the game began with its dice.
  const lines = moves.map(({ text }, index) =>
    [color, !index && steps[entry].die, text].filter(Boolean).join(" "),
  );
  const header = `${format}\nplayers: ${players.join(" ")}\nrules: ${rules}\nposition: ${boardAt(replay, entry).position}`;
  return `${header}\n\n${resigning.join("")}${lines.join("\n")}\n`;
}

/**
 * @param {Replay} replay
 * @param {Color} learner
 * @param {string} record
 */
export async function playOn({ players, bots, names }, learner, record) {
  const known = (await getCatalog()).bots;
  const botFor = (/** @type {Color} */ color) => known.find((bot) => bot === bots[color]) ?? STAND_IN;
  const seats = players.map((color) => [color, color === learner ? "human" : botSeat(botFor(color))]);
  await createGame({ seats: Object.fromEntries(seats), names, ownDice: false }, { record });
}
