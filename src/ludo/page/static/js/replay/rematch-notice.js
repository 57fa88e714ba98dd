// Tells whoever is looking back at a room's game that its players have gone on to another.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { followGame } from "../game/socket.js";
import { t } from "../wording.js";

/**
 * @param {View} game
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the id of its rematch, once it has one
 */
function rematchOf({ id, seq, room }, signal) {
  if (room.rematch) return Promise.resolve(room.rematch);
  const heard = new AbortController();
  signal.addEventListener("abort", () => heard.abort());
  return new Promise((resolve) => {
    const onMessage = (/** @type {GameEvent} */ message) => {
      if (message.type !== "rematch") return;
      heard.abort();
      resolve(message.game);
    };
    followGame(id, { after: () => seq, onMessage, onOpen() {}, onDrop() {} }, heard.signal);
  });
}

/**
 * The first of its rematches that is unfinished, however long that takes to come.
 * @param {View} game
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} null if the screen is left first
 */
async function openRematch(game, signal) {
  if (signal.aborted) return null;
  const id = await rematchOf(game, signal);
  /** @type {View} */
  const next = await request(`internal/games/${id}`);
  return next.board.phase === "over" ? openRematch(next, signal) : id;
}

/**
 * @param {View} game
 * @param {AbortSignal} signal
 */
export function rematchNotice(game, signal) {
  const node = h("div", { class: "rematch-notice", role: "status" });
  openRematch(game, signal).then(
    (id) =>
      id && fill(node, h("a", { class: "button primary", href: `#/game/${id}` }, t("replay.to_rematch"))),
    () => {}, // It has been deleted or cannot be reached, and the replay works without it.
  );
  return node;
}
