// Wording that several screens share.

import { FINISH, LAP_END, YARD } from "../../js/board/layout.js";

const COLOR_NAMES = { red: "Red", green: "Green", yellow: "Yellow", blue: "Blue" };

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string[]} items */
export const and = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string[]} items */
export const or = (items) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} step */
export function place(step) {
  if (step === YARD) return "the yard";
  if (step === FINISH) return "the finish";
  return step > LAP_END ? `ramp space ${step - LAP_END}` : `step ${step}`;
}

export const text = {
  product: "Fair Ludo",
  home: "New game and saved games",
  settings: "Settings",
  rules: "Rules",
  close: "Close",
  cancel: "Cancel",
  newGame: "New game",
  tryAgain: "Try again",
  cannotOpen: "This could not be opened",
  noSuchPage: "There is no such page. Check that the whole link was copied.",
  offline: "The server is not answering. Check the connection, or start Fair Ludo again.",
  unloaded: "Part of the page could not be loaded. Reload it to go on: no game is lost.",
  you: "You",
  board: "The board",
  colors: COLOR_NAMES,
  bot: (/** @type {string} */ name) => `${capital(name)} bot`,
  botOf: (/** @type {Color} */ color) => `${COLOR_NAMES[color]} bot`,
  face: (/** @type {number} */ face) => `Die showing ${face}`,
  position: (/** @type {ByColor<number[]>} */ pawns) =>
    Object.entries(pawns).reduce(
      (said, [color, steps]) => `${said} ${capital(color)}: ${steps.map(place).join(", ")}.`,
      "The board.",
    ),
  /** A rule string as a short name. */
  rulesName(/** @type {string} */ rules) {
    const [first, ...rest] = rules.split(",");
    if (first.includes("=")) return "House rules";
    return capital(first) + (rest.length ? " with house rules" : " rules");
  },
  deleteGame: {
    title: "Delete this game?",
    warning: "It will be gone for everyone who plays it, and cannot be brought back.",
    action: "Delete the game",
  },
};
