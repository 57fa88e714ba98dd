// Opens the hint over the turn card, and closes it when the game moves on.

import { fill, h } from "../dom.js";
import { iconButton } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { showHint } from "./hint.js";
import { previewHand } from "./option.js";

/**
 * @param {import("../game/session.js").Session} session
 * @param {import("../board/board.js").BoardView} board
 * @param {HTMLElement} hint its slot
 * @returns {() => Promise<void>} opens or closes it
 */
export function hintPanel(session, board, hint) {
  let hintSeq = -1;

  function closeHint() {
    if (hint.hidden) return;
    const hadFocus = hint.contains(document.activeElement);
    hint.hidden = true;
    fill(hint);
    board.preview(session.view.board.turn ?? "red", null);
    if (hadFocus)
      hint.parentElement?.querySelector(/** @type {"button"} */ (".turn button:enabled"))?.focus();
  }

  async function toggleHint() {
    if (!hint.hidden) return closeHint();
    const { view, id, token, canAct } = session;
    const color = view.board.turn;
    if (!canAct || !color) return;
    const body = h("div");
    fill(hint, iconButton("close", t("common.close"), closeHint), body);
    hint.hidden = false;
    hint.focus();
    hintSeq = view.seq;
    await showHint(body, {
      gameId: id,
      token,
      view,
      board,
      onPreview: (option) => previewHand(board, color, option),
      onPlay: guarded((/** @type {Move} */ move) => session.play(move.text)),
    });
  }

  hint.addEventListener("keydown", (event) => event.key === "Escape" && closeHint());
  session.watch(() => (!session.canAct || session.view.seq !== hintSeq) && closeHint());
  return toggleHint;
}
