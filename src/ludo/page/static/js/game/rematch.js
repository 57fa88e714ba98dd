// The control that leads from a finished game to its rematch.

import { BRIEF_MS, request } from "../api.js";
import { h, refill } from "../dom.js";
import { isClosed, takesPart } from "../players.js";
import { button } from "../ui/controls.js";
import { t } from "../wording.js";
import { currentId } from "./access.js";

/** @import { Session } from "./session.js" */

/**
 * The latest of a game's rematches as it stands, unless they have been deleted.
 * @param {View} view
 * @returns {Promise<Summary | undefined>}
 */
async function lookUp({ id, room }) {
  const latest = room.rematch && room.is_room ? await currentId(id) : room.rematch;
  if (!latest || latest === id) return undefined;
  return (await request("internal/games/summaries", { json: { ids: [latest] }, timeout: BRIEF_MS }))[0];
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function rematchControl(session, signal) {
  const node = h("div", { class: "stack rematch" });
  // The server leads to whichever game can be played, and its screen finds this browser's seat in it.
  async function go() {
    const { id } = await session.call("rematch");
    location.hash = `#/game/${id}`;
  }

  /** @param {Summary} [next] */
  function render(next) {
    const { room, you } = session.view;
    const isOn = next !== undefined && !isClosed(next.room);
    const label = isOn && room.is_room ? t("results.join_rematch") : t("results.rematch");
    refill(
      node,
      takesPart(you)
        ? button(label, go, { kind: "primary large", "data-key": "rematch" })
        : next && h("a", { class: "button primary", href: `#/game/${next.id}` }, t("results.watch_rematch")),
    );
  }

  let shown = "";
  render();
  session.watch(async () => {
    const { room, you } = session.view;
    const state = String([room.rematch, takesPart(you)]);
    if (state === shown) return;
    shown = state;
    const next = await lookUp(session.view).catch(() => undefined);
    if (state === shown) render(next);
  }, signal);
  return node;
}
