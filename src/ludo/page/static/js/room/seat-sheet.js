// The sheet on which one seat is changed. It acts only on the seat as it stood when the sheet was opened.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { seatNote } from "../game/roster.js";
import { botName, seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";
import { showOwnLink, wayByClub } from "./transfer.js";
import { invitation } from "./invitation.js";
import { canSpareASeat, hasControls, isDrawn, mayClear, mayOverrule, maySeatBot } from "./rights.js";

/** @import { Session } from "../game/session.js" */

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {Color} color
 */
export function showSeat(session, catalog, color) {
  const { room, you, seq: seen } = session.view;
  const seat = room.seats[color];
  const { dialog, body } = openDialog(t(`room.seat.${color}.title`));
  const watching = new AbortController();
  dialog.addEventListener("close", () => watching.abort());
  const picture = () => JSON.stringify([session.view.room.seats[color], session.view.room.status]);
  const opened = picture();
  const sayChanged = () => {
    fill(body, h("p", { role: "alert" }, t("room.seat_changed")));
    body.focus();
  };
  let isSending = false;
  session.watch(() => picture() !== opened && !isSending && sayChanged(), watching.signal);

  /** @type {(route: string, json: object) => Promise<{token: string}>} */
  async function send(route, json) {
    isSending = true;
    try {
      return await session.call(route, { color, seen, ...json });
    } finally {
      isSending = false;
    }
  }
  const name = seatNames(room.seats)[color];
  const isPerson = seat?.kind === "human";
  /** Whatever costs someone else their seat is asked about. @type {(action: string, warning: string) => Promise<boolean>} */
  const isMeant = async (action, warning) =>
    !isPerson ||
    you.colors.includes(color) ||
    confirmed({ title: t(`room.seat.${color}.title`), warning, action });

  /** @type {(label: string, action: string, bot?: string) => HTMLElement} */
  const change = (label, action, bot) =>
    button(label, async () => {
      if (["open", "remove"].includes(action) && !(await isMeant(label, t("room.instead.warning", { name }))))
        return;
      await send("seat", { action, bot });
      dialog.close();
    });
  /** @type {(label: string, help: string) => HTMLElement} */
  const link = (label, help) =>
    button(label, async () => {
      const warning = sentences([
        t("room.new_link_warning", { name }),
        you.host_seats.includes(color) && t("room.opening.rights"),
      ]);
      if (!(await isMeant(t("room.moving.make"), warning))) return;
      const { token } = await send("link", {});
      watching.abort();
      fill(body, h("p", {}, help), invitation(`${session.id}/${token}`));
      body.focus();
    });

  const controls = hasControls(session);
  const isOwn = you.colors.includes(color);
  const isByClub = you.members_seats.includes(color) || (isOwn && you.moves_by_club);
  const ownLink = async () => {
    await showOwnLink(session, body, color);
    watching.abort();
  };
  const bots = catalog.bots.map((bot) => change(botName(bot), "bot", bot));
  fill(
    body,
    isPerson && h("p", {}, h("b", {}, h("bdi", {}, name)), h("br"), seatNote(session, color)),
    isPerson && controls && seat.bot && change(t("room.give_back"), "human"),
    isPerson && isByClub && wayByClub(room),
    !isByClub &&
      (isOwn
        ? button(t("room.move_seat"), ownLink)
        : isPerson && mayOverrule(session) && link(t("room.new_link"), t("room.seat_link_help"))),
    seat?.kind === "bot" &&
      controls &&
      room.status === "playing" &&
      link(t("room.invite_in"), t("room.invite_in_help")),
    // The bot that plays for a person has a fixed strength.
    maySeatBot(session, color) &&
      (isPerson
        ? !seat.bot && change(t("room.hand_to_bot"), "bot")
        : [h("h3", {}, t("room.hand_to_bot")), h("div", { class: "bots" }, bots)]),
    mayClear(session, color) && [
      seat?.kind !== "open" && !isDrawn(room) && change(t("room.reopen"), "open"),
      canSpareASeat(room) && change(t("room.remove"), "remove"),
    ],
  );
}
