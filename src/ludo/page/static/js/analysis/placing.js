// Placing pawns on the board itself: drag one, or press it and then its square.

/** @import { BoardView } from "../board/board.js" */
/** @typedef {{color: Color, index: number}} Held one of a setup's pawns */
/**
 * @typedef {object} Placer
 * @property {() => Setup | null} setup null while pawns are not being placed
 * @property {boolean} hasGap whether a pawn can stand on the square before its start
 * @property {(pawn: Held | null) => void} onLift
 * @property {(pawn: Held, step: number) => void} onPlace
 */

/** In cells: how far from a pawn or a square a press still means it. */
const REACH = 1.3;
const DRAG_PIXELS = 8;

/** @type {(one: Point, other: Point) => number} */
const distance = ([x, y], [toX, toY]) => Math.hypot(x - toX, y - toY);

/**
 * @template {{at: Point}} T
 * @param {T[]} spots
 * @param {Point} point
 */
const nearestOf = (spots, point) =>
  spots
    .filter(({ at }) => distance(at, point) <= REACH)
    .sort((a, b) => distance(a.at, point) - distance(b.at, point))
    .at(0);

/**
 * @param {BoardView} board
 * @param {Placer} placer
 * @returns {() => void} puts down any pawn that is lifted
 */
export function placeByPointer({ node, layout }, { setup, hasGap, onLift, onPlace }) {
  const inner = /** @type {HTMLElement} */ (node.querySelector(".board-inner"));
  const { yard, start, finish, gap } = layout.landmarks;
  /** @type {Held | null} */
  let lifted = null;
  /** @type {{pawn: Held, from: Point, hasMoved: boolean} | null} */
  let drag = null;
  let wasDrag = false;

  /** @type {(x: number, y: number) => Point} */
  function inCells(x, y) {
    const { left, top, width } = inner.getBoundingClientRect();
    const cell = width / layout.geometry.size;
    return [(x - left) / cell, (y - top) / cell];
  }

  /** @param {MouseEvent} event @returns {Held | null} */
  function pawnAt({ clientX, clientY }) {
    const drawn = [...node.querySelectorAll(/** @type {"div"} */ (".pawn"))].map((pawn) => {
      const { x, y, width, height } = pawn.getBoundingClientRect();
      return { at: inCells(x + width / 2, y + height / 2), data: pawn.dataset };
    });
    const data = nearestOf(drawn, inCells(clientX, clientY))?.data;
    const color = /** @type {Color} */ (data?.color);
    const index = setup()?.pawns[color]?.lastIndexOf(Number(data?.step)) ?? -1;
    return index < 0 ? null : { color, index };
  }

  /** @type {(event: MouseEvent, color: Color) => number | undefined} */
  function stepAt({ clientX, clientY }, color) {
    const route = Array.from({ length: finish - start + 1 }, (_, offset) => start + offset);
    const spots = [
      ...[layout.yard(color), ...layout.sockets(color)].map((at) => ({ step: yard, at })),
      ...[...route, ...(hasGap ? [gap] : [])].map((step) => ({ step, at: layout.point(color, step) })),
    ];
    return nearestOf(spots, inCells(clientX, clientY))?.step;
  }

  /** @param {Held | null} pawn */
  const lift = (pawn) => onLift((lifted = pawn));

  node.addEventListener("pointerdown", (event) => {
    const pawn = setup() && pawnAt(event);
    drag = pawn && { pawn, from: [event.clientX, event.clientY], hasMoved: false };
    wasDrag = false;
  });
  node.addEventListener("pointermove", (event) => {
    if (!drag || !event.buttons) return;
    if (!drag.hasMoved) {
      if (distance(drag.from, [event.clientX, event.clientY]) < DRAG_PIXELS) return;
      drag.hasMoved = true;
      node.setPointerCapture(event.pointerId);
      lift(drag.pawn);
    }
    const step = stepAt(event, drag.pawn.color);
    if (step !== undefined) onPlace(drag.pawn, step);
  });
  for (const type of ["pointerup", "pointercancel"])
    node.addEventListener(type, () => {
      wasDrag = Boolean(drag?.hasMoved);
      drag = null;
      if (wasDrag) lift(null);
    });
  node.addEventListener("click", (event) => {
    if (wasDrag || !setup()) return;
    const step = lifted ? stepAt(event, lifted.color) : undefined;
    if (!lifted || step === undefined) return lift(pawnAt(event));
    onPlace(lifted, step);
    lift(null);
  });
  return () => lift(null);
}
