// What the status line says about a view.

import { allOf, sentences, series } from "../format.js";
import { isMyTurn, loneColor, namesIn, subjectsIn } from "../players.js";
import { t } from "../wording.js";
import { dutySentence, entrySentence, faceName, obstacleList, winSentence } from "./narration.js";

/**
 * Who is to act, and how.
 * @param {View} view
 */
export function headline(view) {
  const { room, board, history } = view;
  const subjects = subjectsIn(view);
  if (room.ended_by) return t("table.ended_by", { player: subjects[room.ended_by] });
  if (room.ended) return t("table.ended");
  if (board.phase === "over") return winSentence(board.winners.map((color) => subjects[color]));
  if (view.at_limit) return t("table.at_limit");
  if (room.is_paused) return t("table.paused");
  if (!board.turn || room.status === "waiting") return t("table.opening");
  const subject = subjects[board.turn];
  // An instruction names its player only when several share the screen.
  const player = isMyTurn(view) ? { name: subject.name, isYou: loneColor(view) !== null } : subject;
  if (board.entry_try)
    return t("table.try", { player, number: board.entry_try, tries: Number(room.switches.entry_tries) });
  if (!isMyTurn(view))
    return board.phase === "roll" ? t("table.to_roll", { player }) : t("table.to_move", { player });
  if (board.phase === "move")
    return board.moves.length === 1 ? t("table.one_move", { player }) : t("table.pick", { player });
  if (room.own_dice) return t("table.enter_throw", { player });
  return history.at(-1)?.color === board.turn
    ? t("table.roll_again", { player })
    : t("table.roll", { player });
}

/**
 * @param {Throw[]} throws
 * @param {Record<Color, string>} names
 */
export function openingSummary(throws, names) {
  const each = throws.map(({ color, die }) => t("table.opening_summary.throw", { name: names[color], die }));
  return t("table.opening_summary", { throws: series(each) });
}

/** The status line has room for this many throws. Each is on its player's plate as well. */
const MOST_THROWS_TOLD = 4;

/** Ties can go on for longer than the status line, so only their outcome is shown. @param {View} view */
function briefOpening(view) {
  const { opening, board } = view;
  const firstRound = opening.slice(0, Object.keys(board.pawns).length);
  if (board.turn && firstRound.length > MOST_THROWS_TOLD)
    return t("table.opening_won", { player: subjectsIn(view)[board.turn] });
  const player = opening.length > firstRound.length && board.turn !== null && subjectsIn(view)[board.turn];
  return sentences([
    openingSummary(firstRound, namesIn(view)),
    player && t("table.opening_tie_won", { player }),
  ]);
}

/** @param {View} view */
export const resignations = (view) =>
  sentences(view.board.resigned.map((color) => t("table.resigned", { player: subjectsIn(view)[color] })));

/**
 * What has just happened. A player who lost their last move is told why until they roll again.
 * @param {View} view
 * @param {Landmarks} landmarks
 */
export function detail(view, landmarks) {
  const { board, history, opening } = view;
  const names = namesIn(view);
  const tell = (/** @type {Entry} */ entry) =>
    entrySentence(subjectsIn(view)[entry.color], entry, landmarks, names);
  if (board.phase === "over" && board.resigned.length) return resignations(view);
  if (board.turn && board.phase === "move")
    return sentences([
      tell({ color: board.turn, die: board.die, move: null, obstacles: [] }),
      dutySentence(board),
      board.moves.every((move) => move.sent_back_by) &&
        t("table.must_go_back", { count: board.moves.length }),
    ]);
  const last = history.at(-1);
  if (!last) return opening.length ? briefOpening(view) : "";
  const own = isMyTurn(view) && loneColor(view) && history.findLast((entry) => entry.color === board.turn);
  if (own && own !== last && own.die && own.obstacles.length)
    return t("table.last_time", { die: faceName(own.die), obstacles: obstacleList(own.obstacles, names) });
  return tell(last);
}

/**
 * How far the game has just gone back or forward, if it has.
 * @param {View} view
 */
export function jumpSentence({ seq, last_jump }) {
  if (last_jump?.seq !== seq) return "";
  const { is_redo, moves, rolls } = last_jump;
  const parts = [
    moves && t("table.jump.moves", { count: moves }),
    rolls && t("table.jump.rolls", { count: rolls }),
  ];
  const play = allOf(parts.filter((part) => part !== 0));
  return is_redo ? t("table.jump.redone", { play }) : t("table.jump.undone", { play });
}
