// What a club adds to one of its games. A failure here never stops the game.

import { fetchView } from "../game/access.js";
import { colorsOf, isClosed } from "../players.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { getClub } from "./access.js";
import { followTables } from "./evening/own-table.js";
import { belongs, ClubFeed, memberOf } from "./feed.js";
import { retryClubFromGame } from "./from-game.js";
import { savedClub } from "./saved.js";
import { recognise } from "./links.js";
import { agrees, loadSheetStyles } from "./parts.js";
import { sit } from "./seats.js";

/** @param {string} id */
const clubOrNone = (id) => getClub(id).catch(() => null);

/** @param {string} name */
const wantsFreeSeat = (name) =>
  agrees(
    t("club.free_seat.title"),
    t("club.free_seat.ask", { name }),
    t("club.game.sit_free"),
    t("room.opening.watch"),
  );

/**
 * The members whose seats this browser should ask for: none if it is only to host, and null if it lacks nothing.
 * @param {View} view
 * @param {GameClub} tie
 * @param {ClubView} club
 * @returns {Promise<string[] | null>}
 */
async function seatsToTake({ id, room, you }, tie, club) {
  // The club's own list knows who has been merged into whom.
  const listed = [...club.in_play, ...club.past.games].find((game) => game.id === id);
  const memberAt = (/** @type {Color} */ color) =>
    listed?.seats.find((seat) => seat.color === color)?.member ?? tie.members[color];
  const colorsWith = (/** @type {string} */ kind) =>
    colorsOf(room.seats).filter((color) => room.seats[color]?.kind === kind);
  const [taken, open] = [colorsWith("human"), isClosed(room) ? [] : colorsWith("open")];
  const me = memberOf(club, club.you.member);
  const own = me && [...taken, ...open].find((color) => memberAt(color) === me.member);
  const hasStartedIt = (listed?.started_by?.person ?? tie.started_by) === club.you.person;
  if (me && own) {
    if (you.colors.includes(own)) return null;
    // Those with no device played on the screen of whoever started it.
    const seated =
      hasStartedIt && me.is_admitted ? taken.flatMap((color) => memberOf(club, memberAt(color)) ?? []) : [];
    return [me, ...seated.filter(({ has_device }) => !has_device)].map(({ member }) => member);
  }
  // Another token would cost this browser the seats that it holds.
  if (you.colors.length) return null;
  const hasRoom = open.some((color) => !memberAt(color));
  if (me && hasRoom && !you.host && (await wantsFreeSeat(me.name))) return [me.member];
  return (club.you.is_organiser || hasStartedIt) && !you.host ? [] : null;
}

/**
 * A game's token falls with the club's device that got it. So on opening a game, a member gets their seat
 * afresh or is offered a free one, and an organiser, or whoever started it, becomes its host.
 * @param {View} view
 * @param {GameClub} tie
 * @param {AbortSignal} signal
 */
export async function seatMember(view, tie, signal) {
  if (!savedClub(tie.id).token) return view;
  const [club] = await Promise.all([clubOrNone(tie.id), loadSheetStyles()]);
  if (!club || !belongs(club.you) || signal.aborted) return view;
  const members = await seatsToTake(view, tie, club);
  if (!members || signal.aborted) return view;
  await sit(tie.id, view.id, members).catch((error) => toast(explain(error)));
  return fetchView(view.id);
}

/**
 * Save the club in this browser if a seat here makes it a member, and go on to an evening's next table.
 * @param {import("../game/session.js").Session} session
 * @param {GameClub} tie
 */
export async function followClub(session, tie) {
  await retryClubFromGame(session);
  await recognise(tie.id, [session.id]).catch(() => {});
  if (tie.round === null || !savedClub(tie.id).token) return;
  const [club] = await Promise.all([clubOrNone(tie.id), loadSheetStyles()]);
  if (!club?.you.member || session.signal.aborted) return;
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
