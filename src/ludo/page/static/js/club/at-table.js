// What a club adds to one of its games. A failure here never stops the game.

import { h } from "../dom.js";
import { fetchView } from "../game/access.js";
import { colorsOf, isClosed } from "../players.js";
import { savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { followTables } from "./evening/own-table.js";
import { ClubFeed, getClub, memberOf } from "./feed.js";
import { retryClubFromGame } from "./from-game.js";
import { savedClub } from "./saved.js";
import { recognise } from "./links.js";
import { loadSheetStyles } from "./parts.js";
import { sit } from "./seats.js";

/** @param {string} id */
const clubOrNone = (id) => getClub(id, savedClub(id).token).catch(() => null);

/**
 * @param {string} name
 * @returns {Promise<boolean>}
 */
function wantsFreeSeat(name) {
  const { dialog, body } = openDialog(t("club.free_seat.title"), "club-sheet");
  body.append(
    h("p", {}, t("club.free_seat.ask", { name })),
    button(t("club.game.sit_free"), () => dialog.close("yes"), { kind: "primary" }),
    button(t("room.opening.watch"), () => dialog.close()),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * A member who comes by the room's own link gets the seat that is kept for them, or is offered a free one.
 * @param {View} view
 * @param {GameClub} tie
 * @param {AbortSignal} signal
 */
export async function seatMember(view, tie, signal) {
  const { id, room } = view;
  if (!room.is_room || isClosed(room) || savedGame(id).token || !savedClub(tie.id).token) return view;
  const [club] = await Promise.all([clubOrNone(tie.id), loadSheetStyles()]);
  const me = club && memberOf(club, club.you.member);
  if (!me || signal.aborted) return view;
  const hasSeat = Object.values(tie.members).includes(me.member);
  const hasRoom = colorsOf(room.seats).some(
    (color) => room.seats[color]?.kind === "open" && !tie.members[color],
  );
  if (!hasSeat && !(hasRoom && (await wantsFreeSeat(me.name)))) return view;
  await sit(tie.id, id).catch((error) => toast(explain(error)));
  return fetchView(id);
}

/**
 * Save the club in this browser if a seat here makes it a member, and go on to an evening's next table.
 * @param {import("../game/session.js").Session} session
 * @param {GameClub} tie
 */
export async function followClub(session, tie) {
  await retryClubFromGame(session);
  if (tie.round === null && savedClub(tie.id).token) return;
  const [seen] = await Promise.all([clubOrNone(tie.id), loadSheetStyles()]);
  const club = seen && (await recognise(seen, [session.id]).catch(() => seen));
  if (!club || tie.round === null || !club.you.member || session.signal.aborted) return;
  const inPlay = new AbortController();
  session.signal.addEventListener("abort", () => inPlay.abort());
  session.watch(() => {
    if (!isClosed(session.view.room)) return;
    inPlay.abort();
    const waiting = new AbortController();
    session.signal.addEventListener("abort", () => waiting.abort());
    const feed = new ClubFeed(club, waiting.signal);
    feed.addEventListener("gone", () => waiting.abort());
    feed.watch(() => feed.view.evening?.is_over && waiting.abort());
    followTables(feed, session.id);
  }, inPlay.signal);
}
