// A list of moves, best first, each with its chance and reasons. The one that is pressed shows on the board.

import { movesAPawn } from "../board/board.js";
import { playsPreviewed } from "../board/move-buttons.js";
import { describeOption, gradeTag, previewHand, previewOneOf, spokenName } from "../coach/option.js";
import { h } from "../dom.js";
import { iconButton } from "../ui/controls.js";
import { formatNumber, t } from "../wording.js";

/**
 * @param {Graded[]} ranked
 * @param {object} options
 * @param {import("../board/board.js").BoardView} options.board
 * @param {Color} options.color
 * @param {Move[]} options.moves in the order in which the board numbers them
 * @param {boolean} [options.approximate]
 * @param {(move: Move) => unknown} [options.onPlay] gives each move a button that plays it
 */
export function ranking(ranked, { board, color, moves, approximate = false, onPlay }) {
  const numbered = moves.filter(movesAPawn).map((move) => move.text);
  const options = ranked.map((option) => {
    const { move, grade } = option;
    const key = movesAPawn(move) ? formatNumber(numbered.indexOf(move.text) + 1) : "P";
    const node = h(
      "button",
      { type: "button", class: "option", "data-move": move.text },
      h("b", { class: "pawn-number" }, key),
      " ",
      describeOption(option, ranked.length > 1 && gradeTag(grade), approximate, board),
    );
    return { option, node };
  });
  const select = previewOneOf(options, (option) => previewHand(board, color, option));
  const rows = options.map(({ option: { move }, node }, index) =>
    h(
      "li",
      {},
      node,
      onPlay &&
        iconButton(
          "play",
          t("coach.hint.play", { move: spokenName(move, board.landmarks) }),
          () => onPlay(move),
          {
            onfocus: () => select(index),
            onkeydown: playsPreviewed(board, () => select(index), onPlay),
          },
        ),
    ),
  );
  select(0);
  return h("ol", { class: "ranking plain-list", "data-color": color }, rows);
}
