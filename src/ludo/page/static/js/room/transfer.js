// Moving this browser's seats, with its rights, to another device.

import { fill, h, loadStyles } from "../dom.js";
import { seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { invitation } from "./invitation.js";

/** @import { Session } from "../game/session.js" */

/**
 * Make the link, and show it in a sheet's body. The sheet closes once the link has been opened.
 * @param {Session} session
 * @param {HTMLElement} body
 * @param {Color} [color] by default, every seat
 */
export async function showOwnLink(session, body, color) {
  const { token } = await session.call("link", { color });
  fill(
    body,
    h("p", {}, t("room.moving.help")),
    invitation(`${session.id}/${token}`),
    h("small", {}, t("room.moving.paste")),
  );
  body.focus();
  const held = () => String([session.view.you.host, session.view.you.colors]);
  const before = held();
  session.watch(() => body.isConnected && held() !== before && body.closest("dialog")?.close());
}

/** @param {Session} session */
export async function showTransfer(session) {
  await loadStyles("room/room");
  const { body } = openDialog(t("room.moving.title"));
  const { room, you } = session.view;
  const names = seatNames(room.seats);
  const oneEach = room.is_room && you.colors.length > 1 ? you.colors : [];
  fill(
    body,
    h("p", {}, room.is_room && you.host ? t("room.moving.host") : t("room.moving.player")),
    button(t("room.moving.make"), () => showOwnLink(session, body), { kind: "primary" }),
    oneEach.map((color) =>
      button(t("room.moving.only", { name: names[color] }), () => showOwnLink(session, body, color)),
    ),
    oneEach.length > 0 && you.host && h("small", {}, t("room.moving.rights_stay")),
  );
}
