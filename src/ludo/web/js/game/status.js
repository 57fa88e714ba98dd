// What the status line says about a view.

import { text } from "../../text/en/game.js";
import { text as words } from "../../text/en/moves.js";
import { isMyTurn, loneColor, namesIn } from "../players.js";

/**
 * Who is to act, and how.
 * @param {View} view
 */
export function headline(view) {
  const { room, board, history } = view;
  const names = namesIn(view);
  if (room.ended) return text.ended;
  if (board.phase === "over") return text.won(board.winners.map((color) => names[color]));
  if (!board.turn || room.status === "waiting") return text.opening;
  const name = names[board.turn];
  if (!isMyTurn(view)) return board.phase === "roll" ? text.toRoll(name) : text.toPick(name);
  const addressee = loneColor(view) ? null : name;
  if (board.phase === "move") return text.pick(addressee, board.moves.length);
  if (room.own_dice) return text.enterThrow(addressee);
  return text.roll(addressee, history.at(-1)?.color === board.turn);
}

/**
 * What has just happened. A player who lost their last move is told why until they roll again.
 * @param {View} view
 */
export function detail(view) {
  const { board, history, opening } = view;
  const names = namesIn(view);
  if (board.turn && board.phase === "move") {
    return words.sentence(names[board.turn], {
      color: board.turn,
      die: board.die,
      move: null,
      obstacles: [],
    });
  }
  const last = history.at(-1);
  if (!last) return opening.length ? text.openingSummary(opening, names) : "";
  const own = isMyTurn(view) && loneColor(view) && history.findLast((entry) => entry.color === board.turn);
  if (own && own !== last && own.obstacles.length) return text.lastTime(own.die, words.outcome(own));
  return words.sentence(names[last.color], last);
}
