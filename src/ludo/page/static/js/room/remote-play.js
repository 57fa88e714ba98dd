// What a room adds to the table: who is missing, reactions, the countdown, and an alert on your turn.

import { isOnServer, request } from "../api.js";
import { loadStyles } from "../dom.js";
import { isClosed, isMyTurn, namesIn } from "../players.js";
import { savedGame } from "../saved.js";
import { announce, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { chime } from "./alerts.js";
import { countDown } from "./countdown.js";
import { isMuted } from "./muting.js";
import { showRoomNotices } from "./notices.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
function alertOnTurn(session) {
  let wasMine = false;
  session.watch(() => {
    const mine = isMyTurn(session.view);
    document.title = mine ? `● ${t("room.your_turn")} · ${t("common.product")}` : t("common.product");
    if (mine && !wasMine) chime(session, t("room.your_turn"));
    wasMine = mine;
  });
}

/** @param {Session} session */
function announceRematch(session) {
  let known = session.view.room.rematch;
  session.watch(() => {
    const { rematch } = session.view.room;
    // An open results sheet shows it by itself.
    if (rematch !== known && !document.querySelector("dialog.results")) toast(t("room.rematch_offered"));
    known = rematch;
  });
}

/**
 * Plain `ludo` starts closed to the network, even for a room that was open when it last ran, and
 * `ludo --share` starts at a new address.
 * @param {Session} session
 */
async function reopenToNetwork({ view, id, signal }) {
  if (!isOnServer || !view.you.host || isClosed(view.room) || !view.history.length) return;
  const { url, can_open, has_tunnel } = await request("internal/network");
  // A club's members come back through the club's link.
  const hasMoved = has_tunnel && !view.room.club && url !== savedGame(id).tunnel;
  if (!can_open && !hasMoved) return;
  const [{ openDialog }, { invitation }] = await Promise.all([
    import("../ui/dialog.js"),
    import("./invitation.js"),
  ]);
  if (!signal.aborted) openDialog(t("room.let_back_in")).body.append(invitation(id));
}

/**
 * @param {Session} session
 * @param {import("../board/board.js").BoardView} board
 * @param {HTMLElement} clock
 * @param {HTMLElement} strip where the table says who is missing
 */
export async function addRemotePlay(session, board, clock, strip) {
  await loadStyles("room/room");
  if (session.signal.aborted) return;
  showRoomNotices(session, board, strip);
  if (!session.view.room.is_room) return;
  alertOnTurn(session);
  announceRematch(session);
  countDown(session, clock);
  session.addEventListener("reaction", (event) => {
    const { color, reaction } = /** @type {CustomEvent<{color: Color, reaction: string}>} */ (event).detail;
    if (isMuted(session, color)) return;
    const label = t(`room.reaction.${reaction}.label`);
    board.plates.say(color, t(`room.reaction.${reaction}.picture`), "large");
    announce(t("room.reacted", { name: namesIn(session.view)[color], reaction: label }));
  });
  await reopenToNetwork(session);
}
