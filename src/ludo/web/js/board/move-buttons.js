// A large button for each legal move, numbered as the pawns on the board are.

import { h } from "../dom.js";
import { victimsOf } from "../game/narration.js";
import { t } from "../wording.js";
import { movesAPawn } from "./board.js";
import { stepName } from "./spoken.js";

/**
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
function titleOf({ start, end, captures }, { yard, lap_end, finish }) {
  if (captures.length) return t("move.choice.capture");
  if (start === yard) return t("move.choice.enter");
  if (end === finish) return t("move.choice.finish");
  return start <= lap_end && end > lap_end ? t("move.choice.ramp") : t("move.choice.move");
}

/**
 * @param {Move} move
 * @param {Landmarks} landmarks
 */
function wordsOn(move, landmarks) {
  if (!movesAPawn(move))
    return { title: t("move.choice.pass"), detail: t("move.choice.end_turn"), spoken: "" };
  const { start, end, captures } = move;
  const way = start === landmarks.yard ? t("move.choice.to_start") : t("move.choice.steps", { start, end });
  return {
    title: titleOf(move, landmarks),
    detail: captures.length ? victimsOf(move) : way,
    spoken: t("move.choice.spoken", { from: stepName(start, landmarks), to: stepName(end, landmarks) }),
  };
}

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
    const { title, detail, spoken } = wordsOn(move, board.landmarks);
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
