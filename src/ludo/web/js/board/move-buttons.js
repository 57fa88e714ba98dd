// A large button for each legal move, numbered as the pawns on the board are.

import { text } from "../../text/en/moves.js";
import { h } from "../dom.js";
import { movesAPawn } from "./board.js";

/**
 * @param {import("./board.js").BoardView} board where a move is previewed
 * @param {Color} color
 * @param {Move[]} moves
 * @param {(move: Move) => void} onPick
 */
export function moveButtons(board, color, moves, onPick) {
  const pawnMoves = moves.filter(movesAPawn);
  return moves.map((move) => {
    const key = movesAPawn(move) ? String(pawnMoves.indexOf(move) + 1) : "P";
    const [show, clear] = [() => board.preview(color, move), () => board.preview(color, null)];
    const { title, detail, spoken } = text.choice(move);
    return h(
      "button",
      {
        type: "button",
        class: move.captures.length ? "choice captures" : "choice",
        "data-color": color,
        "data-move": move.text,
        "aria-keyshortcuts": key,
        onclick: () => onPick(move),
        onpointerenter: show,
        onpointerleave: clear,
        onfocus: (event) => event.target.matches(":focus-visible") && show(),
        onblur: clear,
      },
      h("kbd", {}, key),
      h("span", {}, h("b", {}, title), " ", h("small", {}, detail)),
      h("span", { class: "unseen" }, spoken),
    );
  });
}
