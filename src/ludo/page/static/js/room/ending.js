// Ending a game early: at once, or in a club's game by the vote of all its members.

import { allOf } from "../format.js";
import { isClosed, seatNames } from "../players.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { hasAgreedToEnd, wayToEnd } from "./rights.js";

/** @import { Session } from "../game/session.js" */

/**
 * @param {Session} session
 * @returns {Promise<boolean>} whether the player went through with it
 */
export async function endGame(session) {
  const words =
    wayToEnd(session) === "by_vote"
      ? { warning: t("room.vote.warning"), action: t("room.vote.propose") }
      : { warning: t("room.end.warning"), action: t("room.end.action") };
  if (!(await confirmed({ title: t("room.end.title"), ...words }))) return false;
  await session.call("end");
  return true;
}

/**
 * @param {Session} session
 * @returns {import("./prompts.js").Prompt | null}
 */
export function votePrompt(session) {
  const { room, you } = session.view;
  const mayVote = wayToEnd(session) !== null && you.own_member_seats.length > 0;
  if (!room.would_end.length || !mayVote || hasAgreedToEnd(session.view)) return null;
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
    const hasAgreed = hasAgreedToEnd(session.view);
    if (hadAgreed && !hasAgreed && !isClosed(session.view.room)) toast(t("room.vote.failed"));
    hadAgreed = hasAgreed;
  });
}
