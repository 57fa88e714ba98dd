// Moving this browser's seats, with its rights, to another device.

import { fill, h, loadStyles } from "../dom.js";
import { seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { invitation } from "./invitation.js";

/** @import { Session } from "../game/session.js" */

/** A club's member has no link of the room's. @param {Room} room */
export const wayByClub = ({ club }) => [
  h("p", {}, t("room.moving.by_club")),
  h("a", { class: "button", href: `#/club/${club?.id}` }, t("table.to_club")),
];

/**
 * Make the link, and show it in a sheet's body. The sheet closes once the link has been opened.
 * @param {Session} session
 * @param {HTMLElement} body
 * @param {Color} [color] by default, every seat
 */
export async function showOwnLink(session, body, color) {
  const { token } = await session.call("link", { color });
  const { room, you } = session.view;
  const hasRights = color ? you.host_seats.includes(color) : you.host;
  fill(
    body,
    h("p", {}, t("room.moving.help")),
    room.is_room && hasRights && h("p", {}, t("room.opening.rights")),
    room.is_room && you.host && !hasRights && h("p", {}, t("room.moving.rights_stay")),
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
  if (you.moves_by_club) return fill(body, wayByClub(room));
  const names = seatNames(room.seats);
  const oneEach = room.is_room && you.colors.length > 1 ? you.colors : [];
  fill(
    body,
    h("p", {}, room.is_room && you.host ? t("room.moving.host") : t("room.moving.player")),
    button(t("room.moving.make"), () => showOwnLink(session, body), { kind: "primary" }),
    oneEach.map((color) =>
      button(t("room.moving.only", { name: names[color] }), () => showOwnLink(session, body, color)),
    ),
  );
}
