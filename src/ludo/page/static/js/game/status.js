// What the status line says about a view.

import { allOf, sentences, series } from "../format.js";
import { isMyTurn, loneColor, nameInSentence, namesIn, subjectsIn } from "../players.js";
import { t } from "../wording.js";
import { diceOn, handAt } from "./history.js";
import {
  diceList,
  dutySentence,
  entrySentence,
  faceName,
  heldSentence,
  moveNotes,
  obstacleList,
  winSentence,
} from "./narration.js";

/**
 * Who is to act, and how.
 * @param {View} view
 * @param {Move[]} moves those on offer, which are fewer once a pawn has been picked
 */
export function headline(view, moves = view.board.moves) {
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
  if (moves.length === 1) return t("table.one_move", { player });
  if (board.phase === "move")
    return moves.every(({ die, start }) => die && start === moves[0].start)
      ? t("table.pick_die", { player })
      : t("table.pick", { player });
  const isPair = board.hand?.throws === 2;
  if (room.own_dice) {
    if (room.switches.dice === "1") return t("table.enter_throw", { player });
    return isPair ? t("table.enter_first", { player }) : t("table.enter_second", { player });
  }
  if (history.at(-1)?.color === board.turn || board.hand?.held.length)
    return t("table.roll_again", { player });
  return isPair ? t("table.roll_two", { player }) : t("table.roll", { player });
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

const MOVES_IN_A_ROW = 4;

/** What to know before a move is picked. @param {Board} board */
export const choiceNotes = (board) =>
  sentences([
    dutySentence(board),
    board.moves.some((move) => move.spares_rival) && t("table.would_spare"),
    Boolean(board.hand?.again) && t("table.roll_follows"),
  ]);

/**
 * Why a player's last line left dice unplayed, if it did.
 * @param {View} view
 * @param {number} index in the history
 */
function lastLoss(view, index) {
  const { die, move, obstacles } = view.history[index];
  const lost = move?.lost ?? { dice: handAt(view.history, index).dice, obstacles };
  const reasons = obstacleList(lost.obstacles, namesIn(view));
  if (!reasons) return "";
  return view.board.hand || !die
    ? t("table.last_hand", { dice: diceList(lost.dice), obstacles: reasons })
    : t("table.last_time", { die: faceName(die), obstacles: reasons });
}

/**
 * What has just happened. A player who lost their last move is told why until they roll again.
 * @param {View} view
 * @param {Landmarks} landmarks
 */
function news(view, landmarks) {
  const { board, history, opening, room } = view;
  const { turn, hand, moves } = board;
  const [names, subjects, last] = [namesIn(view), subjectsIn(view), history.at(-1)];
  const tell = (/** @type {Entry} */ entry, dice = handAt(history, history.length - 1).dice) =>
    entrySentence(subjects[entry.color], entry, landmarks, names, dice);
  if (board.phase === "over" && board.resigned.length) return resignations(view);
  if (turn && board.phase === "move") {
    // The buttons leave no room to tell players their own move, and two rows of them none to repeat the dice.
    const sofar =
      hand?.spent.length && last?.move
        ? [
            isMyTurn(view) ? moveNotes(last.move, landmarks, names) : tell(last),
            t("table.dice_left", { dice: diceList(hand.dice) }),
          ]
        : [tell({ color: turn, die: board.die, move: null, obstacles: [] }, diceOn(board))];
    const isDoomed = moves.every((move) => move.sent_back_by);
    const isCrowded = isMyTurn(view) && hand && moves.length > MOVES_IN_A_ROW;
    return sentences([
      ...(isCrowded ? sofar.slice(0, -1) : sofar),
      choiceNotes(board),
      isDoomed && t("table.must_go_back", { count: moves.length }),
    ]);
  }
  if (turn && hand?.held.length && board.phase === "roll")
    return (
      heldSentence(board, room.switches) ||
      tell({ color: turn, die: hand.held[0], move: null, obstacles: [] }, [])
    );
  if (!last) return opening.length ? briefOpening(view) : "";
  const own = isMyTurn(view) && loneColor(view) ? history.findLastIndex(({ color }) => color === turn) : -1;
  return (own >= 0 && history[own] !== last && lastLoss(view, own)) || tell(last);
}

/**
 * The line under the headline.
 * @param {View} view
 * @param {Landmarks} landmarks
 */
export function detail(view, landmarks) {
  const { turn, pawns_of, phase } = view.board;
  if (!turn || !pawns_of) return news(view, landmarks);
  const name = nameInSentence(pawns_of, namesIn(view));
  const whose = t("table.for_partner", { player: subjectsIn(view)[turn], name });
  // A move of theirs that has just been told says as much.
  const isTold = view.history.at(-1)?.move?.pawns_of === pawns_of && (phase === "roll" || !isMyTurn(view));
  return sentences([!isTold && whose, news(view, landmarks)]);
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
