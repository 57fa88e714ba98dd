// Small pictures of the rules: a strip of squares, with pawns and the hops that they make.

import { BoardView } from "../board/board.js";
import { drawBlockade } from "../board/marks.js";
import { pawnSprite } from "../board/sprites.js";
import { glyph, LETTER_P, rampNumber, STAR, tile } from "../board/surface.js";
import { svg } from "../dom.js";
import { FACES } from "../ui/die.js";

const SQUARES = 7;
const ROW = 1.3;
const CROSS = "M-7-7 7 7M7-7-7 7";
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

const landing = (/** @type {number} */ square) => tile(at(square), "landing", 0.86);

const ramp = () => [
  ...FACES.slice(0, -1).map((space) => tile(at(space), "painted")),
  glyph("M-.3-.44.56 0-.3.44z", at(6), "finish", 0.8),
  ...FACES.map((space) => rampNumber(at(space), space)),
];

/** @type {Record<string, () => (SVGElement | SVGElement[])[]>} */
const STRIPS = {
  move: () => [landing(5), arch(1, 5), pawn("red", 1)],
  enter: () => [
    tile(at(0.5), "socket", 1.92, { y: ROW - 0.46, height: 0.92 }),
    tile(at(3), "painted"),
    glyph(LETTER_P, at(3), "start-letter"),
    arch(1, 3),
    [pawn("red", 0.1), pawn("red", 0.9)],
  ],
  capture: () => [
    landing(4),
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
  shield: () => [landing(5), arch(1, 5), pawn("red", 1), pair("green", 3)],
  exact: () => [ramp(), arch(3, 6), pawn("red", 3)],
  bounce: () => [ramp(), landing(3), arch(4, 6), arch(6, 3, true), pawn("red", 4)],
  ladder: () => [
    ramp(),
    FACES.map((face) => svg("text", { class: "rung", x: face + 0.5, y: ROW - 0.65 }, face)),
    pawn("red", 0),
  ],
};

/**
 * @param {Geometry} geometry
 * @param {number[]} safeSquares
 */
function wholeRoute(geometry, safeSquares) {
  const board = new BoardView(geometry, { safeSquares });
  const { start, finish } = geometry.landmarks;
  const path = Array.from({ length: finish - start }, (_, index) => start + index + 1);
  board.show({ pawns: { red: [start], green: [], yellow: [], blue: [] }, turn: null, blockades: [] });
  board.preview("red", { text: "", start, end: finish, path, captures: [] });
  return board.node;
}

/**
 * @param {string} name
 * @param {Geometry} geometry
 * @param {number[]} safeSquares
 */
export function diagram(name, geometry, safeSquares) {
  if (name === "route") return wholeRoute(geometry, safeSquares);
  const squares = Array.from({ length: SQUARES }, (_, square) => tile(at(square), "square"));
  const props = { class: "diagram", "data-color": "red", viewBox: `-0.15 -0.05 ${SQUARES + 0.3} 2.25` };
  return svg("svg", { ...props, "aria-hidden": "true" }, squares, STRIPS[name]().flat());
}
