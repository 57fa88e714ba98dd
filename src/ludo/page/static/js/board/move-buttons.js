// The legal moves on offer: on the board, and as large buttons numbered as the pawns are.

import { h } from "../dom.js";
import { activates, isFocusOnNoControl } from "../game/keys.js";
import { spokenSteps } from "../game/narration.js";
import { dieFace } from "../ui/die.js";
import { fillSentence } from "../ui/sentence.js";
import { formatNumber } from "../wording.js";
import { movesAPawn, ownerOf } from "./board.js";
import { moveWords } from "./move-words.js";

/** @import { BoardView } from "./board.js" */

/** A move's text names its die while the hand shows two faces. @param {Move} move */
const hasTwoFaces = ({ text }) => text.includes("/");

/**
 * A key listener for a button that plays a move. Enter plays only what the board shows, however it came
 * to be shown; with nothing shown, it shows the button's own move.
 * @param {BoardView} board
 * @param {() => void} show
 * @param {(move: Move) => unknown} onPick
 */
export const playsPreviewed = (board, show, onPick) => (/** @type {KeyboardEvent} */ event) => {
  if (!activates(event) || event.repeat) return;
  event.preventDefault();
  if (board.previewed) onPick(board.previewed);
  else show();
};

/**
 * @param {BoardView} board
 * @param {Color} color
 * @param {Move[]} moves
 * @param {(move: Move) => void} onPick
 * @param {(moves: Move[]) => void} onNarrow told of those that are left once a pawn has been picked
 * @returns {HTMLElement[]} the buttons
 */
export function offerMoves(board, color, moves, onPick, onNarrow = () => {}) {
  const pawnMoves = moves.filter(movesAPawn);
  const { names } = board.plates;
  const words = moveWords(moves, board.landmarks, names);

  /** The focus goes with the pointer, so that the arrows go on from there. @param {Move | null} move */
  function point(move) {
    const focused = document.activeElement;
    if (move && (isFocusOnNoControl(focused) || focused?.matches(".choice, .lesson")))
      buttons[moves.indexOf(move)].focus({ preventScroll: true });
    if (move !== board.previewed) board.preview(color, move);
  }

  const buttons = moves.map((move, index) => {
    const key = movesAPawn(move) ? String(pawnMoves.indexOf(move) + 1) : "P";
    const show = () => board.preview(color, move);
    const hide = () => board.previewed === move && board.preview(color, null);
    const [title, ...details] = words[index];
    const lines = details.flatMap((detail) => {
      const line = h("small");
      fillSentence(line, detail, names);
      return [" ", line];
    });
    return h(
      "button",
      {
        type: "button",
        class: `choice ${move.sent_back_by ? "backfires" : move.captures.length ? "captures" : ""}`,
        "data-color": ownerOf(color, move),
        "data-move": move.text,
        "aria-keyshortcuts": key,
        onclick: () => onPick(move),
        onkeydown: playsPreviewed(board, show, onPick),
        // Not on entering: a button may appear under a mouse that is at rest.
        onpointermove: () => point(move),
        onpointerleave: hide,
        onfocus: (event) => event.target.matches(":focus-visible") && show(),
        onblur: hide,
      },
      h("kbd", {}, key === "P" ? key : formatNumber(Number(key))),
      h("span", {}, h("b", {}, title), lines),
      move.die && hasTwoFaces(move) ? dieFace(move.die) : null,
      h("span", { class: "unseen" }, movesAPawn(move) && spokenSteps(move, board.landmarks)),
    );
  });
  board.offer(color, moves, point, onPick, (left) => {
    const isNarrowed = left.length < pawnMoves.length;
    buttons.forEach((button, index) =>
      button.classList.toggle("offered", isNarrowed && left.includes(moves[index])),
    );
    onNarrow(isNarrowed ? left : moves);
  });
  return buttons;
}
