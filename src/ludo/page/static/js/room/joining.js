// Asking for a seat. The request is stored until it is answered, so that it can be retried.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { contribute, savedGame, saveGame } from "../saved.js";

/**
 * @param {View} view
 * @param {import("../saved.js").Joining | null} requested used unless an earlier request is unanswered
 */
export async function takeSeat(view, requested = null) {
  const { token: held, joining: earlier } = savedGame(view.id);
  const joining = earlier ?? requested;
  if (!joining) return;
  saveGame(view.id, { joining });
  try {
    const { token } = await contribute(view, ({ key, contribution }) =>
      request(`games/${view.id}/join`, {
        json: { ...joining, contribution },
        token: held,
        key,
        timeout: BRIEF_MS,
      }),
    );
    saveGame(view.id, { token, joining: null });
  } catch (error) {
    if (!hasCode(error, "offline")) saveGame(view.id, { joining: null });
    throw error;
  }
  await stayReadyWhileHere(view);
}

/**
 * Joining a rematch makes a player ready for good, as a program needs. A page's readiness ends when it goes.
 * @param {View} view as it was before the join
 */
async function stayReadyWhileHere({ id, room }) {
  const open = Object.values(room.seats).filter((seat) => seat.kind === "open");
  const hasStarted = open.length + room.unready.length <= 1;
  if (!room.awaits_readiness || hasStarted) return;
  const asked = { json: {}, token: savedGame(id).token, timeout: BRIEF_MS };
  // The seat is taken either way, and the game may have just begun.
  await request(`internal/games/${id}/ready`, asked).catch(() => {});
}
