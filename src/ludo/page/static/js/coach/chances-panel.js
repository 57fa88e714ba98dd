// Keeps the bar of winning chances in step with the game, for as long as it is wanted.

import { createChancesBar } from "./chances.js";

/**
 * @param {import("../game/session.js").Session} session
 * @param {HTMLElement} slot
 * @returns {(isWanted: boolean) => void}
 */
export function chancesPanel(session, slot) {
  /** @type {ReturnType<typeof createChancesBar> | null} */
  let bar = null;
  let shownSeq = -1;
  return (isWanted) => {
    const { view, id, token } = session;
    if (!isWanted) {
      bar?.destroy();
      [bar, shownSeq] = [null, -1];
      return;
    }
    bar ??= createChancesBar(slot, { gameId: id, token });
    if (shownSeq === view.seq || view.room.status === "waiting") return;
    shownSeq = view.seq;
    bar.update(view);
  };
}
