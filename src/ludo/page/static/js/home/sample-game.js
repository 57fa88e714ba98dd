// A game in progress, as a picture for the first screen.

import { BoardView } from "../board/board.js";
import { loadPlan } from "../board/plan.js";

/** How far along its route each pawn stands, seat by seat. */
const PROGRESS = [
  [0, 0.16, 0.54, 1],
  [0, 0, 0.09, 0.95],
  [0, 0, 0.25, 0.42],
  [0, 0, 0.05, 0.79],
];

/** @param {string} boardName */
export async function draw(boardName) {
  const plan = await loadPlan(boardName);
  const board = new BoardView(plan);
  const pawns = plan.geometry.colors.map((color, seat) => [
    color,
    PROGRESS[seat % PROGRESS.length].map((share) => Math.round(share * board.landmarks.finish)),
  ]);
  board.show({ pawns: Object.fromEntries(pawns), turn: null, blockades: [] });
  return board.node;
}
