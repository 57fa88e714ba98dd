// Where things lie on the drawn board, measured in cells. The geometry itself comes from the server.

/** @import { Look, Plan } from "./plan.js" */

/** @type {Color[]} clockwise. A board has the first four, or all of them. */
export const COLORS = ["red", "green", "yellow", "blue", "orange", "purple"];

/**
 * Clockwise about the origin.
 * @param {Point} point
 * @param {number} degrees
 * @returns {Point}
 */
export function rotated([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @param {Point} heading */
export const degreesOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

/** @type {(point: Point, offset: Point, scale?: number) => Point} */
export const shifted = ([x, y], [dx, dy], scale = 1) => [x + dx * scale, y + dy * scale];

/** The last step that a move touches, which is not its end if the pawn is sent back or carried on. @param {Move} move */
export const reachOf = ({ jump, path, end }) => jump ?? path.at(-1) ?? end;

export class Layout {
  #turn;

  /**
   * @param {Plan} plan
   * @param {Color | null} nearest the colour whose yard is turned to the bottom left
   */
  constructor({ geometry, look }, nearest) {
    this.geometry = geometry;
    /** @type {Look} */
    this.look = look;
    this.colors = geometry.colors;
    this.landmarks = geometry.landmarks;
    this.middle = geometry.size / 2;
    this.betweenArms = 360 / this.colors.length;
    this.#turn = nearest ? -this.betweenArms * (this.colors.indexOf(nearest) + 1) : 0;
  }

  /**
   * A point of the geometry, once the board is turned.
   * @param {Point} point
   */
  placed([x, y]) {
    const { middle } = this;
    return shifted([middle, middle], rotated([x - middle, y - middle], this.#turn));
  }

  /** In degrees, from the middle of the board. @param {Point} point */
  bearing([x, y]) {
    return degreesOf([x - this.middle, y - this.middle]);
  }

  /** The degrees by which a square is turned: those of its arm. @param {Point} point */
  slant(point) {
    return (Math.round(this.bearing(point) / this.betweenArms) * this.betweenArms) % 90;
  }

  /** @param {Color} color */
  opposite(color) {
    const { colors } = this;
    return colors[(colors.indexOf(color) + colors.length / 2) % colors.length];
  }

  /** @param {Color} color */
  yard(color) {
    return this.placed(/** @type {Point} */ (this.geometry.yards[color]));
  }

  /** @param {Color} color */
  sockets(color) {
    return this.look.sockets(this, color);
  }

  /**
   * @param {Color} color
   * @param {number} step
   * @returns {Point}
   */
  point(color, step) {
    const { yard, start, gap } = this.landmarks;
    const { routes, gaps } = this.geometry;
    if (step === yard) return this.yard(color);
    return this.placed(/** @type {Point} */ (step === gap ? gaps[color] : routes[color]?.[step - start]));
  }

  /** @type {(one: Spot, other: Spot) => boolean} */
  isSameSquare = (one, other) =>
    String(this.point(one.color, one.step)) === String(this.point(other.color, other.step));

  /**
   * The direction from a step to the next.
   * @param {Color} color
   * @param {number} step
   * @returns {Point}
   */
  heading(color, step) {
    const [from, to] = [this.point(color, step), this.point(color, step + 1)];
    return [to[0] - from[0], to[1] - from[1]];
  }

  /**
   * @param {Color} color
   * @param {number} index among the colour's finished pawns
   * @returns {Point}
   */
  finishSpot(color, index) {
    const { finish } = this.landmarks;
    const offset = rotated(this.look.finishSpots[index], degreesOf(this.heading(color, finish - 1)));
    return shifted(this.point(color, finish), offset);
  }
}

/**
 * How the pawns that share a cell stand, so that each of them shows.
 * @param {Point} centre
 * @param {number} index
 * @param {number} count
 * @returns {{at: Point, scale: number}}
 */
export function spread([x, y], index, count) {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const row = Math.floor(index / columns);
  const inRow = Math.min(columns, count - row * columns);
  const gap = 1.04 / columns;
  const at = /** @type {Point} */ ([
    x + ((index % columns) - (inRow - 1) / 2) * gap,
    y + (row - (rows - 1) / 2) * gap,
  ]);
  return { at, scale: [1, 0.82, 0.66][count - 1] ?? 1.28 / columns };
}

/** In cells: the room that a pawn takes up, and how far its middle is above that of its square. */
const PAWN = { width: 1.1, height: 1.5, rise: 0.2 };

/**
 * The first of the spots where a label hides least of the pawns.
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

/** @import { Pawn } from "./pawns.js" */
/** @typedef {{at: Point, moves: Move[], pawn?: Pawn, isOnTop?: boolean}} Aim a pawn with its moves, or a landing */

/** In cells: some 80 px across on a phone. */
const REACH = 1.6;
// A pawn stands tall, so that its head is in the cell above its own.
const HEAD_HEIGHT = 0.57;
const HEAD_RADIUS = 0.28;

/**
 * What a press on a point means. What is drawn on top comes first.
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
