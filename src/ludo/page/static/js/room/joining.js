// Asking for a seat in a way that survives a lost answer: the same request is kept until it is answered.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { contribute, savedGame, saveGame } from "../saved.js";

/**
 * @param {View} view
 * @param {import("../saved.js").Joining | null} wish used unless an earlier request still awaits its answer
 */
export async function takeSeat(view, wish = null) {
  const { token: held, joining: earlier } = savedGame(view.id);
  const joining = earlier ?? wish;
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
