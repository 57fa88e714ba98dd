// The room's sheet during play: who is here, the host's controls, and the link for spectators.

import { fill, h, loadStyles } from "../dom.js";
import { deleteGame } from "../home/delete-game.js";
import { isClosed } from "../players.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { invitation } from "./invitation.js";
import { roomOptions } from "./options.js";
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
  await loadStyles("room");
  const { dialog, body } = openDialog(t("room.title"));
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  const { room, you } = session.view;
  async function end() {
    if (
      !(await confirmed({
        title: t("room.end.title"),
        warning: t("room.end.warning"),
        action: t("room.end.action"),
      }))
    )
      return;
    dialog.close();
    await session.call("end");
  }
  const lastResorts = [
    !isClosed(room) && button(t("room.end.action"), end, { kind: "danger" }),
    button(t("common.delete_game.action"), () => deleteGame(session.id), { kind: "danger" }),
  ];
  fill(
    body,
    seatList(session, catalog, open.signal),
    !isClosed(room) && roomOptions(session, open.signal),
    you.colors.length > 0 && notificationOffer(),
    h("h3", {}, t("room.invite_to_watch")),
    invitation(session.id),
    you.host && h("div", { class: "row halves" }, lastResorts),
  );
}
