// Wording of the first screen, and of a record opened from a file.

import { and, capital, counted } from "./common.js";

const MEGABYTE = 1_000_000;

/** @type {(board: Board, names: Record<Color, string>) => string} */
function progress({ phase, winners, turn }, names) {
  if (phase === "over") return `${and(winners.map((color) => names[color]))} won`;
  return turn ? `${names[turn]} to play` : "Not started";
}

export const text = {
  title: "Ludo, with dice you can trust.",
  pitch:
    "Play bots, pass the phone, or send friends a link. No adverts and no account, and you can check every roll.",

  setUp: "New game",
  mode: "Way to play",
  modes: { bots: "Against bots", together: "One screen", online: "By link" },
  players: "Players",
  yourColor: "Your colour",
  kinds: { human: "Plays here", open: "Joins by link", none: "Nobody" },

  nameOf: (/** @type {Color} */ color) => `Name for ${color}`,
  whoPlays: (/** @type {Color} */ color) => `Who plays ${color}`,
  rules: "Rules",
  presetName: capital,
  /** @type {Record<string, string>} */
  presets: {
    classic: "The rulebook: pairs block, and no square is safe.",
    stars: "As in phone apps: safe stars and more extra rolls.",
    quick: "A short game: two pawns start out, two must finish.",
    teams: "Opposite colours are partners, and both must finish.",
  },
  mayPass: { label: "Allow passing", help: "Turn down an extra roll, or skip when a pawn is stuck." },
  ownDice: { label: "Use our own die", help: "Throw a real one and enter what it shows." },
  houseRules: (/** @type {number} */ count) => (count ? `House rules (${count})` : "House rules"),
  howTo: "How to play",
  play: "Play",
  openRoom: "Open a room",

  saved: "Your games",
  more: "Show more",
  remove: "Remove this game",
  forgetRoom: {
    title: "Remove this room?",
    warning:
      "This browser will lose its seat, and the host’s controls if it has them. The game stays for the others.",
    action: "Remove the room",
  },
  progress,
  /** @type {(room: Room, board: Board, names: Record<Color, string>) => string} */
  state: (room, board, names) => (room.ended ? "Ended" : progress(board, names)),
  when: (/** @type {number} */ seconds) =>
    new Date(seconds * 1000).toLocaleString("en-GB", {
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
    }),

  openRecord: "Open a record",
  tooLarge: (/** @type {number} */ bytes) =>
    `That file is too large to be a record. The limit is ${Number((bytes / MEGABYTE).toFixed(1))} MB.`,
  recordTitle: "A recorded game",
  rolls: (/** @type {number} */ count) => counted(count, "roll"),
  continue: "Continue this game",
  replay: "Replay",
  review: "Review",
};
