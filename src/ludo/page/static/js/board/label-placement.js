// Where a label can lie on the board without hiding a pawn.

/** In cells: the room that a pawn takes up, and how far its middle is above that of its square. */
const PAWN = { width: 1.1, height: 1.5, rise: 0.2 };

/**
 * The first of the spots where a label covers least.
 * @param {Point[]} spots for the label's middle
 * @param {Point} size the label's width and height
 * @param {Point[]} taken where pawns stand, and whatever else must stay in sight
 * @param {number} boardSize
 */
export function clearest(spots, [width, height], taken, boardSize) {
  const overhang = (/** @type {number} */ at, /** @type {number} */ length) =>
    Math.max(0, length / 2 - at, at + length / 2 - boardSize);
  const costs = spots.map(([x, y]) =>
    taken.reduce(
      (sum, [atX, atY]) =>
        sum +
        Math.max(0, (width + PAWN.width) / 2 - Math.abs(x - atX)) *
          Math.max(0, (height + PAWN.height) / 2 - Math.abs(y - atY + PAWN.rise)),
      boardSize * (overhang(x, width) + overhang(y, height)),
    ),
  );
  return spots[costs.indexOf(Math.min(...costs))];
}
