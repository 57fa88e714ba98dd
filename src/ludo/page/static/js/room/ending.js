// Ending a game early: at once, or in a club's game by the vote of all its members.

import { allOf } from "../format.js";
import { isClosed, seatNames } from "../players.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { hasAgreedToEnd, wayToEnd } from "./rights.js";

/** @import { Session } from "../game/session.js" */

/** What this browser can do to end the game, in words. @param {Session} session */
export function endingOffer(session) {
  const way = wayToEnd(session);
  if (way === "at_once") return { label: t("room.end.action"), help: t("room.end.warning") };
  const mayPropose = way === "by_vote" && !hasAgreedToEnd(session.view);
  return mayPropose ? { label: t("room.vote.propose"), help: t("room.vote.warning") } : null;
}

/**
 * @param {Session} session
 * @returns {Promise<boolean>} whether the player went through with it
 */
export async function endGame(session) {
  const offer = endingOffer(session);
  if (!offer) return false;
  if (!(await confirmed({ title: t("room.end.title"), warning: offer.help, action: offer.label })))
    return false;
  await session.call("end");
  return true;
}

/**
 * @param {Session} session
 * @returns {import("./prompts.js").Prompt | null}
 */
export function votePrompt(session) {
  const { room, you } = session.view;
  if (!room.would_end.length || !you.may_vote || isClosed(room) || hasAgreedToEnd(session.view)) return null;
  const names = allOf(room.would_end.map((color) => seatNames(room.seats)[color]));
  const answers = [
    { label: t("room.end.action"), run: () => session.call("end"), kind: "danger" },
    { label: t("room.vote.decline"), run: () => session.call("end", { agrees: false }) },
  ];
  return { words: t("room.vote.ask", { names }), answers };
}

/** @param {Session} session */
export function announceFailedVote(session) {
  let hadAgreed = false;
  session.watch(() => {
    const { room } = session.view;
    if (hadAgreed && !room.would_end.length && !isClosed(room)) toast(t("room.vote.failed"));
    hadAgreed = hasAgreedToEnd(session.view);
  });
}
