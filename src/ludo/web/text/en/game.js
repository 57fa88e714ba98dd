// Wording at the table.

import { and, capital, text as common } from "./common.js";

/**
 * An instruction, to a named player when several share the screen.
 * @param {string | null} name
 * @param {string} words
 */
const tell = (name, words) => (name ? `${name}, ${words}` : capital(words));

const ordinal = (/** @type {number} */ place) => ["1st", "2nd", "3rd", "4th"][place - 1];

export const text = {
  heading: (/** @type {string} */ rules) => `A game of Ludo: ${rules}`,
  players: "Players",
  seat: {
    open: "Open seat",
    handedOver: "A bot plays",
    you: "You",
    local: "Plays here",
    here: "Here",
    away: "Away",
    finished: "Finished",
  },
  ordinal,
  finishedIn: (/** @type {number} */ place) => `${ordinal(place)} place`,
  /** @type {(finished: number, pawns: number) => string} */
  progress: (finished, pawns) => `${finished} of ${pawns} in the finish`,

  opening: "Opening roll",
  openingThrow: "opening roll",
  highestBegins: "The highest begins",
  tie: "A tie: they roll again",
  begins: (/** @type {string} */ name) => (name === common.you ? "You begin" : `${name} begins`),
  /** @type {(throws: Throw[], names: ByColor<string>) => string} */
  openingSummary: (throws, names) =>
    `Opening roll: ${throws.map(({ color, die }) => `${names[color]} ${die}`).join(", ")}.`,

  /** @type {(name: string | null, again: boolean) => string} */
  roll: (name, again) =>
    name || again ? tell(name, again ? "roll again" : "roll the die") : "Your turn: roll",
  enterThrow: (/** @type {string | null} */ name) => tell(name, "enter your throw"),
  /** @type {(name: string | null, moves: number) => string} */
  pick: (name, moves) => tell(name, moves === 1 ? "one pawn can move" : "pick a pawn"),
  toRoll: (/** @type {string} */ name) => `${name} to roll`,
  toPick: (/** @type {string} */ name) => `${name} to move`,
  /** @type {(name: string, reason: string) => string} */
  lostMove: (name, reason) => (name === common.you ? `No move: ${reason}` : `${name}: ${reason}`),
  /** @type {(die: number | null, outcome: string) => string} */
  lastTime: (die, outcome) => `Your last roll, a ${die}, had ${outcome}.`,
  won: (/** @type {string[]} */ names) =>
    `${and(names)} ${names.length > 1 || names[0] === common.you ? "win" : "wins"}!`,
  ended: "The host ended the game",
  outOfTime: "Out of time",
  timedOut: (/** @type {string} */ name) => `${name} ran out of time. A bot plays this turn.`,
  rolling: "Rolling…",
  moving: "Moving…",
  passes: "Pass",
  blockade: "Blockade!",

  rollButton: "Roll the die",
  spaceKey: "Space",
  threw: (/** @type {number} */ face) => `I threw a ${face}`,
  decline: "Pass",
  skip: "Skip ahead",
  results: "Results",

  undo: "Undo",
  undone: "Taken back to your last choice.",
  notUndone: "The game moved on just then, so nothing was taken back. Press Undo again.",
  hint: "Hint",
  react: "React",
  moves: "Moves",
  moveList: "Moves so far",
  dice: "Dice",
  room: "Room",
  mute: "Mute",
  download: "Download the record",

  reconnecting: "Reconnecting… Your game is safe.",
  deleted: "That game has been deleted.",
  seatLost: "This browser no longer holds a seat here. The host can send you a new link.",
  linkExpired: "That link no longer holds a seat. Ask the host for a new one.",
  linkIsForGuest: "That link is for a guest to open on their own device. You are still the host.",
};
