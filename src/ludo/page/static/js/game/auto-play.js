// Rolls and forced moves that the player has chosen to leave to the page.

import { pace, settings, wait } from "../settings.js";
import { guarded } from "../ui/notices.js";

// Milliseconds at normal speed: long enough to see whose turn it is, and which pawn must move.
const BEFORE_ROLL_MS = 300;
const BEFORE_MOVE_MS = 160;
/** A move that a duty forces, that loses the pawn or that spares a rival has a reason to be read first. */
const BEFORE_ODD_MOVE_MS = 1400;

/**
 * @param {import("./session.js").Session} session
 * @returns {() => boolean} whether the page is about to act for the player
 */
export function autoPlay(session) {
  /** Each position is tried once, so that a failure is not repeated in a loop. */
  let tried = -1;
  let due = -1;

  async function consider() {
    const { seq, board, room } = session.view;
    if (!session.connected) tried = -1;
    if (!session.canAct || !session.connected || tried === seq) return;
    const rolls = settings.autoRoll && board.phase === "roll" && !board.may_decline && !room.own_dice;
    const moves = settings.autoMove && board.phase === "move" && board.moves.length === 1;
    if (!rolls && !moves) return;
    tried = due = seq;
    const isOdd = board.duty ?? board.moves[0]?.sent_back_by ?? board.moves[0]?.spares_rival;
    await wait((rolls ? BEFORE_ROLL_MS : isOdd ? BEFORE_ODD_MOVE_MS : BEFORE_MOVE_MS) * pace());
    if (session.view.seq !== seq || session.signal.aborted) return;
    due = -1;
    guarded(() => (rolls ? session.roll() : session.play(board.moves[0].text)))();
  }

  session.watch(consider);
  addEventListener("settingschange", consider, { signal: session.signal });
  return () => due === session.view.seq;
}
