// Notices about a room's players: a lost seat, a bot in yours, and who is keeping the others waiting.

import { h, refill } from "../dom.js";
import { colorsOf, isClosed, loneColor, namesIn, takesPart } from "../players.js";
import { button } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";
import { mayAskBackIn, showBackIn } from "./back-in.js";
import { hasAgreedToEnd, mayOverrule } from "./rights.js";

/** @import { Session } from "../game/session.js" */
/** @typedef {{words: string, label?: string, route?: string, json?: object}} Notice */

/** Not a route: it opens the sheet. */
const BACK_IN = "back-in";

/** Why this browser has no seat any more. @param {You} you */
export const lossSentence = ({ colors, loss }) =>
  !colors.length && loss !== undefined && t(`room.loss.${loss}`);

/**
 * @param {Session} session
 * @returns {Notice | null}
 */
function ownSeatNotice({ view }) {
  const { room, board, you } = view;
  const loss = lossSentence(you);
  const wayBack = mayAskBackIn(view) && { label: t("room.back.title"), route: BACK_IN };
  if (loss) return { words: loss, ...wayBack };
  if (isClosed(room)) return null;
  const color = you.colors.find((own) => room.seats[own]?.bot && !board.resigned.includes(own));
  const takeBack = color && { label: t("room.take_back"), route: "seat", json: { color, action: "human" } };
  if (room.is_paused) return { words: t("room.standing.paused"), ...(takeBack || wayBack) };
  if (wayBack) return { words: t("room.standing.late"), ...wayBack };
  if (!color) return you.colors.length ? null : { words: t("room.standing.watching") };
  const player = { name: namesIn(view)[color], isYou: loneColor(view) !== null };
  return { words: t("room.standing.bot", { player }), ...takeBack };
}

/**
 * @param {Session} session
 * @returns {Notice | null}
 */
function voteNotice({ view }) {
  if (!hasAgreedToEnd(view) || isClosed(view.room)) return null;
  return {
    words: view.room.is_room ? t("room.vote.waiting") : t("room.vote.waiting_here"),
    label: t("room.vote.decline"),
    route: "end",
    json: { agrees: false },
  };
}

/**
 * @param {Session} session
 * @returns {Notice | null}
 */
function waitingNotice(session) {
  const { room, board, you } = session.view;
  const color = board.turn;
  const isCurrent = takesPart(you) && session.connected && session.isCaughtUp && !isClosed(room);
  const isShared = room.is_room || room.club !== null;
  if (!isCurrent || !color || !isShared || you.colors.includes(color) || room.seats[color]?.bot) return null;
  if (board.resigned.includes(color)) return null;
  const name = namesIn(session.view)[color];
  const isAway = !session.isHere(color);
  if (!session.clocks.isOver("player"))
    return isAway ? { words: t("room.standing.awaited", { name }) } : null;
  const words = isAway ? t("room.standing.away", { name }) : t("room.standing.idle", { name });
  return { words, label: t("room.stand_in", { name }), route: "stand-in", json: { color } };
}

/**
 * A game at one screen shows its players no notices, so those that offer something come as prompts.
 * @param {Session} session
 * @returns {import("./prompts.js").Prompt | null}
 */
export function noticePrompt(session) {
  const { room, you } = session.view;
  if (room.is_room || !takesPart(you)) return null;
  const notices = [ownSeatNotice(session), waitingNotice(session), voteNotice(session)];
  const { words, label, route, json } = notices.find((each) => each?.route) ?? {};
  return words && label && route
    ? { words, answers: [{ label, run: () => session.call(route, json) }] }
    : null;
}

/**
 * Losing one of several seats has no lasting notice, so it gets a toast.
 * @param {Session} session
 */
export function announceLostSeats(session, signal = session.signal) {
  let held = session.view.you.colors;
  session.watch(() => {
    const { colors } = session.view.you;
    const gone = held.find((color) => !colors.includes(color));
    if (gone && colors.length) toast(t(`room.seat.${gone}.gone`));
    held = colors;
  }, signal);
}

/** @param {Session} session */
function actingHostNotice(session) {
  const { room, you } = session.view;
  const isDeputy = room.is_room && mayOverrule(session) && !you.host && !isClosed(room);
  return isDeputy ? { words: t("room.standing.deputy") } : null;
}

/**
 * @param {Session} session
 * @param {import("../board/board.js").BoardView} board
 * @param {HTMLElement} strip
 */
export function showRoomNotices(session, board, strip) {
  let shown = "";
  session.watch(() => {
    const { room, you } = session.view;
    for (const color of colorsOf(room.seats)) {
      const seat = room.seats[color];
      const isAway = room.is_room && session.connected && !session.isHere(color);
      const note = seat?.bot ? t("table.seat.handed_over") : isAway && t("table.seat.away");
      board.plates.setNote(color, seat?.kind === "human" && !isClosed(room) && note);
    }
    // A small phone has room for one, and after a lost seat an offer to go on matters most.
    const notices = /** @type {(Notice | null)[]} */ ([
      ownSeatNotice(session),
      waitingNotice(session),
      voteNotice(session),
      actingHostNotice(session),
    ]);
    const notice = (!lossSentence(you) && notices.find((each) => each?.route)) || notices.find(Boolean);
    const state = JSON.stringify(notice);
    if (state === shown) return;
    shown = state;
    const { words, label, route, json } = notice ?? {};
    strip.dataset.route = route ?? "";
    const sentence = h("p");
    const run = () => (route === BACK_IN ? showBackIn(session) : session.call(route ?? "", json));
    const isUrgent = route === "seat" || route === "stand-in";
    const offer = label && button(label, run, { kind: isUrgent ? "primary" : "" });
    refill(strip, words && sentence, offer);
    if (!words) return;
    fillSentence(sentence, words, namesIn(session.view));
    if (offer) fillSentence(offer.children[0], label, namesIn(session.view));
    announce(words);
  });
  announceLostSeats(session);
}
