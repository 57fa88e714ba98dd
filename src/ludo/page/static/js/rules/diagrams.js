// Small pictures of the rules: a strip of squares, with pawns and the hops that they make.

import { BoardView } from "../board/board.js";
import { GLOBE } from "../board/looks/danish.js";
import { ARROW, disc } from "../board/looks/german.js";
import { drawBlockade, drawWarning } from "../board/marks.js";
import { pawnSprite } from "../board/sprites.js";
import { glyph, LETTER_P, rampNumber, STAR, tile } from "../board/surface.js";
import { svg } from "../dom.js";
import { dieFace } from "../ui/die.js";
import { formatNumber } from "../wording.js";

/** @import { Plan } from "../board/plan.js" */

const SQUARES = 7;
const ROW = 1.3;
const CROSS = "M-7-7 7 7M7-7-7 7";
const PADLOCK = "M-7-1H7v10H-7zM-4-1v-4a4 4 0 0 1 8 0v4";
const ARROWHEAD = "M-7-6 0 0-7 6";

/** @type {(square: number) => Point} */
const at = (square) => [square + 0.5, ROW];

/** @type {(color: Color, square: number, scale?: number) => SVGElement} */
const pawn = (color, square, scale = 1) =>
  pawnSprite(color, {
    x: square + 0.5 - scale / 2,
    y: ROW + 0.45 - 1.35 * scale,
    width: scale,
    height: 1.35 * scale,
  });

/** @type {(color: Color, square: number) => SVGElement[]} */
const pair = (color, square) => [pawn(color, square - 0.23, 0.8), pawn(color, square + 0.23, 0.8)];

/** An arrow that arches from one square to another. @type {(from: number, to: number, below?: boolean) => SVGElement[]} */
function arch(from, to, below = false) {
  const [y, lift] = below ? [ROW + 0.52, 0.55] : [ROW - 0.72, -0.85];
  const [start, end] = [from + 0.5 + Math.sign(to - from) * 0.35, to + 0.5 - Math.sign(to - from) * 0.2];
  const middle = (start + end) / 2;
  return [
    svg("path", { class: "arch", d: `M${start} ${y}Q${middle} ${y + lift} ${end} ${y}` }),
    glyph(ARROWHEAD, [end, y], "sign", 0.026, [end - middle, -lift]),
  ];
}

/** @type {(board: Geometry, square: number, kind: string, size?: number) => SVGElement} */
const cell = ({ name }, square, kind, size) => (name === "german" ? disc : tile)(at(square), kind, size);

/** @type {(board: Geometry, square: number) => SVGElement} */
const landing = (board, square) => cell(board, square, "landing", 0.86);

/** The ramp's or the goal row's spaces, each with its square of the strip. They end where it does. */
function spaces(/** @type {Geometry} */ { landmarks: { lap_end, finish } }) {
  const length = finish - lap_end;
  return Array.from({ length }, (_, index) => ({ space: index + 1, square: SQUARES - length + index }));
}

/** @param {number} square */
const finishAt = (square) => glyph("M-.3-.44.56 0-.3.44z", at(square), "finish", 0.8);

/** @param {Geometry} board */
const ramp = (board) => [
  ...spaces(board)
    .slice(0, -1)
    .map(({ square }) => cell(board, square, "painted")),
  board.name === "german" ? cell(board, 6, "painted") : finishAt(6),
  ...spaces(board).map(({ space, square }) => rampNumber(at(square), space)),
];

/** @type {(board: Geometry, square: number) => SVGElement[]} */
function start(board, square) {
  const mark = board.globes.length
    ? glyph(GLOBE, at(square), "globe own")
    : glyph(board.name === "german" ? ARROW : LETTER_P, at(square), "start-letter");
  return [cell(board, square, "painted"), mark];
}

const yard = () => tile(at(0.5), "socket", 1.92, { y: ROW - 0.46, height: 0.92 });

/** The dice in hand, in a row under the strip. @param {number[]} faces */
const hand = (...faces) =>
  faces.map((face, index) => {
    const x = SQUARES / 2 + (index - faces.length / 2) * 0.8 + 0.06;
    const transform = `translate(${x} ${ROW + 0.92}) scale(0.028)`;
    return svg("g", { class: "die-face under", transform }, [...dieFace(face).children]);
  });

/** @type {Record<string, (board: Geometry) => (SVGElement | SVGElement[])[]>} */
const STRIPS = {
  move: (board) => [landing(board, 5), arch(1, 5), pawn("red", 1)],
  enter: (board) => [yard(), start(board, 3), arch(1, 3), [pawn("red", 0.1), pawn("red", 0.9)]],
  capture: (board) => [
    landing(board, 4),
    arch(1, 4),
    pawn("red", 1),
    pawn("green", 4),
    glyph(CROSS, [5.05, ROW - 0.7], "sign", 0.02),
  ],
  safe: () => [glyph(STAR, at(4), "safe", 0.044), arch(1, 3.8), pawn("red", 1), pawn("green", 4.35, 0.75)],
  wall: () => [
    drawBlockade(at(4), "green"),
    arch(1, 3),
    glyph(CROSS, at(3), "sign"),
    pawn("red", 1),
    pair("green", 4),
  ],
  shield: (board) => [landing(board, 5), arch(1, 5), pawn("red", 1), pair("green", 3)],
  loose: (board) => [
    landing(board, 4),
    arch(1, 4),
    pawn("red", 1),
    pair("green", 4),
    glyph(CROSS, [5.15, ROW - 0.6], "sign", 0.02),
  ],
  exact: (board) => [ramp(board), arch(3, 6), pawn("red", 3)],
  bounce: (board) => [ramp(board), landing(board, 3), arch(4, 6), arch(6, 3, true), pawn("red", 4)],
  ladder: (board) => [
    ramp(board),
    spaces(board).map(({ space, square }) =>
      svg("text", { class: "rung", x: square + 0.5, y: ROW - 0.65 }, formatNumber(space)),
    ),
    pawn("red", spaces(board)[0].square - 1),
  ],
  duties: (board) => [
    yard(),
    start(board, 2),
    landing(board, 5),
    arch(2, 5),
    pawn("red", 0.5),
    pawn("red", 2.1, 0.8),
  ],
  one_each: () => [arch(1, 4), glyph(CROSS, [5.05, ROW - 0.7], "sign", 0.02), pawn("red", 1), pawn("red", 4)],
  goal_row: (board) => [ramp(board), arch(1, 5), pawn("red", 1), pawn("red", 4), pawn("red", 6)],
  goal_no_jumps: (board) => [
    [...ramp(board), ...arch(1, 5), glyph(CROSS, [6.05, ROW - 0.7], "sign", 0.02)],
    [pawn("red", 1), pawn("red", 4), pawn("red", 6)],
  ],
  two_dice: (board) => [
    [landing(board, 2), landing(board, 6), ...arch(0, 2), ...arch(2, 6)],
    [pawn("red", 0), ...hand(2, 4)],
  ],
  banked: (board) => [
    [landing(board, 6), landing(board, 4), ...arch(0, 6), ...arch(1, 4, true)],
    [pawn("red", 0), pawn("red", 1), ...hand(6, 3)],
  ],
  captor: (board) => [
    [landing(board, 2), finishAt(6), ...arch(0, 2), ...arch(2, 6, true)],
    [pawn("red", 0), pawn("green", 2), glyph(CROSS, [3.05, ROW - 0.7], "sign", 0.02)],
  ],
  die_left: (board) => [
    [landing(board, 3), ...arch(1, 2.8)],
    [pawn("red", 1), pawn("green", 3.35, 0.75), ...hand(2, 3)],
  ],
  shut_ramp: (board) => [
    [tile([2.5, ROW + 1], "painted under"), glyph(PADLOCK, [2.5, ROW + 1], "padlock")],
    [...start(board, 4), landing(board, 5), ...arch(1, 5), pawn("red", 1)],
    [board.landmarks.lap_end, board.landmarks.gap].map((step, index) =>
      svg("text", { class: "rung", x: 2.5 + index, y: ROW, dy: ".36em" }, formatNumber(step)),
    ),
  ],
  must_capture: (board) => [
    [landing(board, 5), ...arch(2, 5), ...arch(0, 3, true), glyph(CROSS, at(3), "sign")],
    [pawn("red", 0), pawn("red", 2), pawn("green", 5)],
  ],
  partner: (board) => [
    [landing(board, 4), finishAt(6), ...arch(0, 4)],
    [pawn(board.colors[board.colors.length / 2], 0), pawn("red", 6, 0.8), ...hand(4)],
  ],
  stars: (board) => [
    landing(board, 6),
    [2, 6].map((square) => glyph(STAR, at(square), "star")),
    arch(0, 2),
    arch(2, 6),
    pawn("red", 0),
  ],
  globes: () => [
    glyph(GLOBE, at(5), "globe", 0.04),
    [yard(), ...arch(2, 5), ...arch(5, 1, true)],
    [pawn("red", 2), pawn("green", 5.45, 0.75), drawWarning(at(4.3))],
  ],
  pairs: () => [
    [yard(), ...arch(2, 5), ...arch(5, 1, true)],
    [pawn("red", 2), ...pair("green", 5), drawWarning(at(5.2))],
  ],
};

/**
 * @param {Plan} plan
 * @param {RuleSet} rules
 */
function wholeRoute(plan, rules) {
  const board = new BoardView(plan, { rules });
  const { start, finish } = board.landmarks;
  const path = Array.from({ length: finish - start }, (_, index) => start + index + 1);
  const pawns = Object.fromEntries(plan.geometry.colors.map((color) => [color, []]));
  board.show({ pawns: { ...pawns, red: [start] }, turn: null, blockades: [] });
  board.preview("red", { text: "", start, end: finish, path, captures: [] });
  return board.node;
}

/**
 * @param {string} name
 * @param {Plan} plan
 * @param {RuleSet} rules
 */
export function diagram(name, plan, rules) {
  if (name === "route") return wholeRoute(plan, rules);
  const { geometry } = plan;
  const squares = Array.from({ length: SQUARES }, (_, square) => cell(geometry, square, "square"));
  const parts = STRIPS[name](geometry).flat();
  const height = parts.some((part) => part.classList.contains("under")) ? 3.1 : 2.25;
  const props = { class: "diagram", "data-color": "red", viewBox: `-0.15 -0.05 ${SQUARES + 0.3} ${height}` };
  return svg("svg", { ...props, "aria-hidden": "true" }, squares, parts);
}
