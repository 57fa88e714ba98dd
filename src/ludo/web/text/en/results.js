// Wording for the end of a game.

import { counted } from "./common.js";

export const text = {
  place: "Place",
  noPlace: "–",
  figures: {
    finished: "Pawns finished",
    captures: "Captures",
    captured: "Sent back",
    rolls: "Rolls",
    sixes: "Sixes",
    lost_moves: "Moves lost",
  },
  /** @type {(rules: string, undos: number) => string} */
  summary: (rules, undos) => (undos ? `${rules} · ${counted(undos, "undo")}` : rules),
  rematch: "Rematch",
  joinRematch: "Join the rematch",
  watchRematch: "Watch the rematch",
  replay: "Replay",
  review: "Review",
  download: "Download",
};
