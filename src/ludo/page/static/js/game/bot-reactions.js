// Now and then a bot shows what it thinks of a move. The page makes these up: nothing is sent or stored.

import { settings } from "../settings.js";
import { botFace } from "../ui/bot-face.js";
import { play } from "./sound.js";

/** Some two rounds of four players. */
const EVENTS_BETWEEN = 16;

/**
 * Who has cause to react to a move, the strongest cause first.
 * @param {Color} color
 * @param {Move} move
 * @returns {[Color, "glad" | "sad"][]}
 */
function causes(color, { captures }) {
  /** @type {[Color, "sad"][]} */
  const victims = captures.map((victim) => [victim.color, "sad"]);
  return [...victims, [color, "glad"]];
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("../board/board.js").BoardView} board
 * @returns {(color: Color, move: Move) => void} to call once a capture or a finish has been shown
 */
export function botReactions(session, board) {
  let last = -Infinity;
  return (mover, move) => {
    const { seq, room } = session.view;
    if (!settings.reactions || seq - last < EVENTS_BETWEEN) return;
    const cause = causes(mover, move).find(([color]) => room.seats[color]?.kind === "bot");
    if (!cause) return;
    const [color, mood] = cause;
    last = seq;
    board.plates.say(color, botFace(color, mood), `reaction ${mood}`);
    play(mood);
  };
}
