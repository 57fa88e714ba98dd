// The hint: the legal moves, best first, each with its chance of winning and its reasons.

import { movesAPawn } from "../board/board.js";
import { playsPreviewed } from "../board/move-buttons.js";
import { fill, h, loadStyles } from "../dom.js";
import { ordinal, sentences } from "../format.js";
import { iconButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { formatNumber, t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { describeOption, gradeTag, previewOneOf, spokenName, spokenRest } from "./option.js";
import { reasonSentences } from "./reasons.js";

/**
 * @typedef {object} HintOptions
 * @property {string} gameId
 * @property {string | null} token
 * @property {View} view
 * @property {import("../board/board.js").BoardView} board
 * @property {(option: Ranked) => void} onPreview
 * @property {(move: Move) => unknown} onPlay
 */

/**
 * @param {number} place what the chances are for
 * @param {boolean} approximate
 */
function hintTitle(place, approximate) {
  if (place === 1) return approximate ? t("coach.hint.win_rough") : t("coach.hint.win");
  return approximate
    ? t("coach.hint.place_rough", { place: ordinal(place) })
    : t("coach.hint.place", { place: ordinal(place) });
}

/**
 * @param {HTMLElement} container
 * @param {Hint} hint
 * @param {HintOptions} options
 */
function showRanking(container, { moves, place, approximate }, { view, board, onPreview, onPlay }) {
  const { landmarks, hasShields } = board;
  const numbered = view.board.moves.filter(movesAPawn).map((move) => move.text);
  const options = moves.map((option) => {
    const { move, grade } = option;
    const key = movesAPawn(move) ? numbered.indexOf(move.text) + 1 : "P";
    const tag = moves.length > 1 && grade === "best" && gradeTag("best");
    const props = { type: "button", class: "option", "data-move": move.text };
    return {
      option,
      node: h(
        "button",
        props,
        h("b", { class: "pawn-number" }, key === "P" ? key : formatNumber(key)),
        " ",
        describeOption(option, tag, approximate, board),
      ),
    };
  });
  const select = previewOneOf(options, onPreview);
  const rows = options.map(({ option: { move }, node }, index) =>
    h(
      "li",
      {},
      node,
      iconButton("play", t("coach.hint.play", { move: spokenName(move, landmarks) }), () => onPlay(move), {
        onfocus: () => select(index),
        onpointermove: () => board.previewed === move || select(index),
        onkeydown: playsPreviewed(board, () => select(index), onPlay),
      }),
    ),
  );
  const hadFocus = container.parentElement?.contains(document.activeElement);
  fill(
    container,
    h("p", { class: "hint-head" }, hintTitle(place, approximate)),
    h("ol", { class: "ranking plain-list", "data-color": view.board.turn }, rows),
    approximate && h("p", { class: "coach-note" }, t("coach.approximate")),
  );
  select(0);
  if (hadFocus) options[0].node.focus({ preventScroll: true });
  else {
    const [{ move, reasons }] = moves;
    announce(
      sentences([
        t("coach.hint.suggests", { move: spokenName(move, landmarks) }),
        ...spokenRest(moves[0], landmarks),
        reasonSentences(reasons, hasShields),
      ]),
    );
  }
}

/** @param {HintOptions} options */
async function hintFor({ gameId, token, view }) {
  /** @type {Hint} */
  const hint = await ask(`games/${gameId}/hint`, { token, method: "POST" });
  if (hint.seq !== view.seq) throw new Error(t("coach.hint.moved_on"));
  return hint;
}

/**
 * @param {HTMLElement} container
 * @param {HintOptions} options
 */
export async function showHint(container, options) {
  await loadStyles("coach/coach");
  container.classList.add("hint");
  await consult(
    container,
    () => hintFor(options),
    // The player may have closed the hint, or moved, while the coach thought.
    (hint) => container.isConnected && showRanking(container, hint, options),
  );
}
