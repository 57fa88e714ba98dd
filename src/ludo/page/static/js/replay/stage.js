// Puts a moment of a recorded game on the board.

import { handAt } from "../game/history.js";
import { obstacleLabels } from "../game/narration.js";
import { play } from "../game/sound.js";

/** @import { BoardView } from "../board/board.js" */

/**
 * The board once `at` lines have been played.
 * @param {Replay} replay
 * @param {number} at
 */
export const boardAt = (replay, at) => replay.steps[at - 1]?.board ?? replay.start;

/**
 * @param {BoardView} board
 * @param {Replay} replay
 * @returns {(at: number, speed: number) => Promise<void>}
 */
export function createStage(board, replay) {
  return async (at, speed) => {
    const step = replay.steps[at - 1];
    const { dice } = handAt(replay.steps, at - 1);
    for (const color of replay.players) board.plates.setRoll(color, step?.color === color ? dice : null);
    if (speed && step?.move) {
      board.show(boardAt(replay, at - 1));
      return board.animate(step.color, step.move, step.board, { speed, onBeat: play });
    }
    board.show(boardAt(replay, at), step?.move ? { color: step.color, move: step.move } : null);
    if (speed && step?.obstacles.length) board.plates.say(step.color, obstacleLabels(step.obstacles)[0]);
  };
}
