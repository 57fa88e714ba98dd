// The room's sheet during play: who is here, the host's controls, and the link for spectators.

import { fill, h, loadStyles } from "../dom.js";
import { deleteGame } from "../home/delete-game.js";
import { isClosed, takesPart } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { endGame } from "./ending.js";
import { invitation } from "./invitation.js";
import { showTransfer } from "./transfer.js";
import { roomOptions } from "./options.js";
import { hasAgreedToEnd, mayDelete, mayOverrule, wayToEnd } from "./rights.js";
import { seatList } from "./seat-list.js";

function notificationOffer() {
  if (!isSecureContext || !("Notification" in window) || Notification.permission !== "default") return null;
  const offer = button(t("room.notify"), async () => {
    await Notification.requestPermission();
    offer.remove();
  });
  return offer;
}

/**
 * @param {import("../game/session.js").Session} session
 * @param {Catalog} catalog
 */
export async function showRoom(session, catalog) {
  await loadStyles("room/room");
  const { dialog, body, signal } = openDialog(t("room.title"));
  const end = async () => (await endGame(session)) && dialog.close();
  const endButton = button(t("room.end.action"), end, { kind: "danger" });
  const propose = button(t("room.vote.propose"), end, { kind: "danger" });
  const remove = button(t("common.delete_game.action"), () => deleteGame(session.id), { kind: "danger" });
  const move = button(t("room.moving.title"), () => showTransfer(session), { icon: "screen" });
  const deputy = h("p", { class: "muted" }, t("room.controls_passed"));
  const options = roomOptions(session, signal);
  fill(
    body,
    deputy,
    seatList(session, catalog, signal),
    options,
    move,
    session.view.you.colors.length > 0 && notificationOffer(),
    h("h3", {}, t("room.invite_to_watch")),
    invitation(session.id),
    h("div", { class: "row halves" }, endButton, propose, remove),
  );
  session.watch(() => {
    const { room, you } = session.view;
    options.hidden = isClosed(room);
    endButton.hidden = wayToEnd(session) !== "at_once";
    propose.hidden = wayToEnd(session) !== "by_vote" || hasAgreedToEnd(session.view);
    deputy.hidden = isClosed(room) || !mayOverrule(session) || you.host;
    remove.hidden = !mayDelete(session.view);
    move.hidden = !takesPart(you);
  }, signal);
}
