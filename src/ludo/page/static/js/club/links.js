// Links that carry a member or the organiser to a device, and the invitation that carries neither.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { invitation } from "../room/invitation.js";
import { savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { belongs, getClub, memberOf } from "./feed.js";
import { isCode, saveClub, savedClub } from "./saved.js";
import { live, openSheet } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * Whoever played in the games that became a club is a member by the token of their seat.
 * @param {ClubView} club as this browser sees it so far
 */
export async function recognise(club, games = [...club.in_play, ...club.past.games].map(({ id }) => id)) {
  if (savedClub(club.id).token) return club;
  for (const token of new Set(games.flatMap((id) => (id && savedGame(id).token) || []))) {
    const seen = await getClub(club.id, token);
    if (!belongs(seen.you)) continue;
    // Meanwhile, whoever made the club may have been given the organiser's.
    if (!savedClub(club.id).token) saveClub(club.id, { token, name: seen.name });
    return seen;
  }
  return club;
}

/**
 * A browser is one person in a club, so it asks before it gives up who it was.
 * @param {ClubView} club as this browser sees it without the link
 * @param {string} token the link's
 * @returns {Promise<ClubView>} as it sees it afterwards
 */
export async function openLink(club, token) {
  const offered = isCode(token) ? await getClub(club.id, token) : null;
  if (!offered || !belongs(offered.you)) {
    toast(t("club.link.void"));
    return club;
  }
  const [was, becomes] = [memberOf(club, club.you.member), memberOf(offered, offered.you.member)];
  const losesRights = club.you.is_organiser && !offered.you.is_organiser;
  const losesMember = was !== undefined && was.member !== becomes?.member;
  if (losesRights && was?.member === becomes?.member) return club;
  const welcome = becomes ? t("club.you_are", { name: becomes.name }) : t("club.you_organise");
  if (losesRights || losesMember) {
    const warning = sentences([
      becomes ? t("club.link.is_for", { name: becomes.name }) : t("club.link.is_for_organiser"),
      losesMember && t("club.link.loses_member", { name: was.name }),
      losesRights && t("club.link.loses_rights"),
    ]);
    if (!(await confirmed({ title: t("club.link.title"), warning, action: t("club.link.use") }))) return club;
  }
  saveClub(club.id, { token, name: offered.name, joining: null });
  toast(welcome);
  return offered;
}

/** @param {ClubFeed} feed */
export function showInvitation(feed) {
  const { body, signal } = openSheet(t("club.invite.title"));
  const help = (/** @type {ClubView} */ club) =>
    club.is_open ? t("club.invite.open") : t("club.invite.closed");
  fill(body, live(feed, h("p"), help, signal), invitation(feed.id, "club"));
}

/**
 * Make a link for another device: one's own, or with `member`, theirs.
 * @param {ClubFeed} feed
 * @param {ClubMember} [member]
 */
export function showDeviceLink(feed, member) {
  const { body } = openSheet(member ? t("club.device.their_title") : t("room.moving.title"));

  /** @param {boolean} replace */
  async function make(replace) {
    const { token } = await feed.send("link", { json: { member: member?.member, replace } });
    const help = member ? t("club.device.send", { name: member.name }) : t("club.device.keep");
    fill(
      body,
      h("p", {}, help),
      invitation(`${feed.id}/${token}`, "club"),
      h("small", {}, t("room.moving.paste")),
    );
    body.focus();
  }
  const own = feed.view.you.is_organiser ? t("club.device.organiser") : t("club.device.own");
  fill(
    body,
    h("p", {}, member ? t("club.device.theirs", { name: member.name }) : own),
    button(t("room.moving.make"), () => make(false), { kind: "primary" }),
    (member?.has_device ?? true) && [
      h("small", {}, member ? t("club.device.their_lost") : t("club.device.own_lost")),
      button(t("club.device.replace"), () => make(true), { kind: "danger" }),
    ],
  );
}
