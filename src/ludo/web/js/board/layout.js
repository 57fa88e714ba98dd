// Where things lie on the drawn board, measured in cells. The grid itself comes from the server.

/** @type {Color[]} clockwise */
export const COLORS = ["red", "green", "yellow", "blue"];

/** @param {Color} color */
export const opposite = (color) => COLORS[(COLORS.indexOf(color) + COLORS.length / 2) % COLORS.length];

/** @type {Point[]} */
const SOCKETS = [
  [-0.9, -0.76],
  [0.9, -0.76],
  [-0.9, 1.04],
  [0.9, 1.04],
];

/** @type {Point[]} forward and sideways of the finish's cell */
const FINISH_SPOTS = [
  [-0.08, 0],
  [-0.08, -0.66],
  [-0.08, 0.66],
  [0.5, 0],
];

export class Layout {
  /**
   * @param {Geometry} geometry
   * @param {Color | null} nearest the colour whose yard is turned to the bottom left
   */
  constructor(geometry, nearest) {
    this.geometry = geometry;
    this.landmarks = geometry.landmarks;
    this.middle = geometry.size / 2;
    this.quarterTurns = nearest ? 3 - COLORS.indexOf(nearest) : 0;
  }

  /**
   * The centre of a square of cells, once the board is turned.
   * @param {Point} corner
   * @returns {Point}
   */
  centre([column, row], size = 1) {
    let [x, y] = [column + size / 2, row + size / 2];
    for (let turn = 0; turn < this.quarterTurns; turn++) [x, y] = [this.geometry.size - y, x];
    return [x, y];
  }

  /** @param {Color} color */
  yard(color) {
    return this.centre(this.geometry.yards[color], this.geometry.yard_size);
  }

  /**
   * The dish that holds a yard's pawns lies off centre, to leave room for the name plate.
   * @param {Color} color
   * @returns {Point}
   */
  dish(color) {
    const [x, y] = this.yard(color);
    return [x, y + (y < this.middle ? 0.48 : -0.48)];
  }

  /**
   * @param {Color} color
   * @returns {Point[]}
   */
  sockets(color) {
    const [x, y] = this.dish(color);
    return SOCKETS.map(([dx, dy]) => [x + dx, y + dy]);
  }

  /**
   * @param {Color} color
   * @param {number} step
   */
  point(color, step) {
    const { yard, start } = this.landmarks;
    return step === yard ? this.dish(color) : this.centre(this.geometry.routes[color][step - start]);
  }

  /**
   * The way from a step to the next.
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
    const [x, y] = this.point(color, this.landmarks.finish);
    const [dx, dy] = this.heading(color, this.landmarks.finish - 1);
    const [forward, sideways] = FINISH_SPOTS[index];
    return [x + dx * forward - dy * sideways, y + dy * forward + dx * sideways];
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
