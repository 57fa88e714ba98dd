// Wording for the replay.

import { text as game } from "./game.js";

export const text = {
  /** @type {(mode: string, rules: string) => string} */
  heading: (mode, rules) => `${mode === "review" ? "Review" : "Replay"} of a game: ${rules}`,
  toGame: "Back to the game",
  toRecord: "Back to the record",
  download: game.download,
  show: "Show",
  moves: "Moves",
  review: "Review",

  begins: (/** @type {string} */ name) => `${game.begins(name)}.`,
  won: game.won,
  /** @type {(at: number, length: number) => string} */
  count: (at, length) => (at ? `Roll ${at} of ${length}` : "Before the first roll"),
  stopsHere: (/** @type {number} */ length) =>
    length ? `Roll ${length} of ${length}: the record stops here` : "Nothing has been played yet",

  race: "The race",
  progress: (/** @type {number} */ share) => `${Math.floor(100 * share)}%`,
  scrubber: "Place in the game",
  start: "To the start",
  back: "Step back",
  play: "Play",
  pause: "Pause",
  forward: "Step forward",
  end: "To the end",
  nextCapture: "Next capture",
  rate: (/** @type {number} */ rate) => `${rate}×`,
  changeRate: (/** @type {number} */ rate) => `${rate}× speed`,
  /** How a key is shown, where its name is not fit for that. @type {Record<string, string>} */
  keys: { ArrowLeft: "←", ArrowRight: "→", Space: "Space", Home: "Home", End: "End" },
};
