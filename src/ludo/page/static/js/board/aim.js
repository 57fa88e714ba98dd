// Which move a point on the board means. What is drawn on top comes first.

/** @import { Pawn } from "./pawns.js" */
/** @typedef {{at: Point, moves: Move[], pawn?: Pawn, isOnTop?: boolean}} Aim a pawn with its moves, or a landing */

/** In cells: some 80 px across on a phone. */
const REACH = 1.6;
// A pawn stands tall, so that its head is in the cell above its own.
const HEAD_HEIGHT = 0.57;
const HEAD_RADIUS = 0.28;

/**
 * @param {Point} point
 * @param {Aim[]} aims
 */
export function aimAt([x, y], aims) {
  const distance = (/** @type {Aim} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
  const onHead = (/** @type {Aim} */ { at, pawn }) =>
    pawn && Math.hypot(at[0] - x, at[1] - HEAD_HEIGHT * pawn.scale - y) <= HEAD_RADIUS * pawn.scale;
  const inCell = (/** @type {Aim} */ { at }) => Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) <= 0.5;
  const playable = aims.filter((aim) => aim.moves.length).sort((a, b) => distance(a) - distance(b));
  const hit =
    playable.find((aim) => aim.isOnTop && inCell(aim)) ?? playable.find(onHead) ?? playable.find(inCell);
  // A press on a pawn that cannot move must not move its neighbour.
  if (hit || aims.some((aim) => onHead(aim) || inCell(aim))) return hit;
  return playable.find((aim) => distance(aim) <= REACH);
}
