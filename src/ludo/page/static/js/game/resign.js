// Giving up a game, after being told what that means.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { colorsOf, namesIn, racing } from "../players.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";

/** @import { Session } from "./session.js" */

/** Bots move on meanwhile, and the command must name the latest event. */
const TRIES = 10;

/** This browser's colours that still can. @param {View} view */
export const mayResign = ({ room, board, you }) =>
  room.status === "playing" ? racing(board).filter((color) => you.colors.includes(color)) : [];

/**
 * @param {Session} session
 * @param {Color} color
 */
async function resign({ id, token }, color) {
  for (let tries = 1; ; tries++) {
    const { seq } = await request(`games/${id}`, { timeout: BRIEF_MS });
    try {
      return await request(`games/${id}/resign`, { json: { seq, color }, token, timeout: BRIEF_MS });
    } catch (error) {
      if (tries === TRIES || !hasCode(error, "stale")) throw error;
    }
  }
}

/** @param {View} view */
function consequences({ room, board, you }) {
  const inTeams = room.switches.teams === "true";
  const isLast = inTeams
    ? colorsOf(board.pawns).length - board.resigned.length <= 4
    : racing(board).length <= 2;
  return sentences([
    isLast ? t("menu.resign.ends") : t("menu.resign.goes_on"),
    inTeams && t("menu.resign.partner"),
    you.colors.some((color) => you.members_seats.includes(color)) && t("menu.resign.counts"),
    t("menu.resign.final"),
  ]);
}

/** @param {Session} session */
export function offerToResign(session) {
  const { dialog, body, signal } = openDialog(t("menu.resign"));
  /** @param {Color} color */
  function choice(color) {
    const { view } = session;
    const isShared = view.you.colors.length > 1;
    const label = isShared ? t("menu.resign.for", { name: namesIn(view)[color] }) : t("menu.resign");
    return button(label, () => resign(session, color).then(() => dialog.close()), { kind: "danger" });
  }
  const playOn = button(t("menu.resign.play_on"), () => dialog.close());
  let shown = "";
  // Someone else may resign or finish while it is open, or only the answer may be lost.
  session.watch(() => {
    const [colors, words] = [mayResign(session.view), consequences(session.view)];
    if (!colors.length) return dialog.close();
    if (String([colors, words]) === shown) return;
    if (shown) body.focus();
    shown = String([colors, words]);
    fill(body, h("p", {}, words), colors.map(choice), playOn);
  }, signal);
}
