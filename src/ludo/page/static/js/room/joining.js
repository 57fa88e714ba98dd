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
}
