// The hint: the legal moves, best first, each with its chance of winning and its reasons.

import { text } from "../../text/en/coach.js";
import { movesAPawn } from "../board/board.js";
import { fill, h, loadStyles } from "../dom.js";
import { iconButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { ask, consult } from "./asking.js";
import { gradeTag, describeOption, previewOneOf } from "./option.js";

/**
 * @typedef {object} HintOptions
 * @property {string} gameId
 * @property {string | null} token
 * @property {View} view
 * @property {(move: Move | null) => void} onPreview
 * @property {(move: Move) => unknown} onPlay
 */

/**
 * @param {HTMLElement} container
 * @param {Hint} hint
 * @param {HintOptions} options
 */
function showRanking(container, { moves, place, approximate }, { view, onPreview, onPlay }) {
  const numbered = view.board.moves.filter(movesAPawn).map((move) => move.text);
  const options = moves.map((option) => {
    const { move, chance } = option;
    const key = movesAPawn(move) ? numbered.indexOf(move.text) + 1 : "P";
    const tag = moves.length > 1 && chance === moves[0].chance && gradeTag("best");
    const props = { type: "button", class: "option", "data-move": move.text };
    return {
      move,
      node: h(
        "button",
        props,
        h("b", { class: "pawn-number" }, key),
        " ",
        describeOption(option, tag, approximate),
      ),
    };
  });
  const select = previewOneOf(options, onPreview);
  const rows = options.map(({ move, node }, index) =>
    h(
      "li",
      {},
      node,
      iconButton("play", text.play(move), () => onPlay(move), { onfocus: () => select(index) }),
    ),
  );
  const hadFocus = container.parentElement?.contains(document.activeElement);
  fill(
    container,
    h("p", { class: "hint-head" }, text.hintTitle(place, approximate)),
    h("ol", { class: "ranking plain-list", "data-color": view.board.turn }, rows),
    approximate && h("p", { class: "coach-note" }, text.approximate),
  );
  select(0);
  if (hadFocus) options[0].node.focus({ preventScroll: true });
  else announce(text.suggests(moves[0]));
}

/**
 * @param {HTMLElement} container
 * @param {HintOptions} options
 */
export async function showHint(container, options) {
  await loadStyles("coach");
  container.classList.add("hint");
  await consult(
    container,
    () => ask(`games/${options.gameId}/hint`, { token: options.token }),
    // The player may have closed the hint, or moved, while the coach thought.
    (hint) => container.isConnected && showRanking(container, hint, options),
  );
}
