// Links that carry a member or an organiser to a device, and the invitation that carries neither.

import { BRIEF_MS, hasCode, request } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { invitation } from "../room/invitation.js";
import { savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { getClub, getClubAs, isLinkReplaced } from "./access.js";
import { belongs, memberOf } from "./feed.js";
import { agrees, live, loadSheetStyles, openSheet } from "./parts.js";
import { obtainToken, saveClub, savedClub } from "./saved.js";

/** @import { ClubFeed } from "./feed.js" */

const CLAIM = "claim ";

/** @param {unknown} error */
function noneIfReplaced(error) {
  if (!isLinkReplaced(error)) throw error;
  return null;
}

/** A refused link still opens the club. One that got no answer stays in the address, for a retry. @param {unknown} error */
function reportIfRefused(error) {
  if (!hasCode(error, "forbidden", "conflict", "bad_request")) throw error;
  toast(explain(error));
}

/**
 * Whoever played in the games that became a club is a member by the token of their seat.
 * @param {string} id
 * @param {string[]} games
 * @returns {Promise<boolean>} whether this browser has just been recognised
 */
export async function recognise(id, games) {
  if (savedClub(id).token) return false;
  for (const token of new Set(games.flatMap((game) => savedGame(game).token ?? []))) {
    const seen = await getClubAs(id, token).catch(noneIfReplaced);
    if (!seen || !belongs(seen.you)) continue;
    // Meanwhile, whoever made the club may have been given the organiser's.
    if (!savedClub(id).token) saveClub(id, { token, name: seen.name });
    return true;
  }
  return false;
}

/**
 * Store a link's code if it is the club's present invitation, so that an old one never displaces that.
 * @param {string} id
 * @param {string} link
 * @returns {Promise<ClubOffer | null | void>} whom any other link makes of a browser
 */
export async function keepInvitation(id, link) {
  const answer = await request(`internal/clubs/${id}/offer`, { json: { link }, timeout: BRIEF_MS }).catch(
    reportIfRefused,
  );
  if (answer?.offer === null) saveClub(id, { invitation: link });
  return answer?.offer;
}

/**
 * @param {string} id
 * @param {string} link
 */
const claim = (id, link) =>
  obtainToken(id, CLAIM + link, (key) =>
    request(`internal/clubs/${id}/claim`, { json: { link }, key, timeout: BRIEF_MS }),
  ).catch(reportIfRefused);

/**
 * A link whose answer was lost is used up, and only the same request gets its token.
 * @param {string} id
 * @returns {Promise<string | undefined>} that link
 */
export async function retryClaim(id) {
  const purpose = savedClub(id).pending?.purpose;
  if (!purpose?.startsWith(CLAIM)) return;
  const link = purpose.slice(CLAIM.length);
  await claim(id, link);
  return link;
}

/**
 * It always asks first: a link may work only once, and a browser is one person in a club.
 * @param {string} id
 * @param {string} link
 * @param {AbortSignal} signal
 */
export async function openLink(id, link, signal) {
  const offer = await keepInvitation(id, link);
  if (!offer) return;
  const [club] = await Promise.all([getClub(id).catch(noneIfReplaced), loadSheetStyles()]);
  if (signal.aborted) return;
  if (club?.you.person === offer.person) return toast(t("club.link.held"));
  const was = club && memberOf(club, club.you.member);
  const question = sentences([
    offer.name === null ? t("club.link.is_for_organiser") : t("club.link.is_for", { name: offer.name }),
    offer.name !== null && offer.is_organiser && t("club.link.gives_rights"),
    was ? t("club.link.loses_member", { name: was.name }) : false,
    Boolean(club?.you.is_organiser) && !offer.is_organiser && t("club.link.loses_rights"),
  ]);
  const [title, action] = [t("club.link.title"), t("club.link.use")];
  const asked =
    club && belongs(club.you)
      ? confirmed({ title, warning: question, action })
      : agrees(title, question, action, t("common.cancel"));
  if (await asked) await claim(id, link);
}

/**
 * The club's link and its QR code, as they stand.
 * @param {ClubFeed} feed
 */
export function clubInvitation(feed, signal = feed.signal) {
  const node = h("div", { class: "club-invitation" });
  /** @type {string | null | undefined} */
  let shown;
  feed.watch(() => {
    if (shown === feed.invitation) return;
    shown = feed.invitation;
    fill(node, shown !== null && invitation(shown ? `${feed.id}/${shown}` : feed.id, "club"));
  }, signal);
  return node;
}

/** @param {ClubFeed} feed */
export function showInvitation(feed) {
  const { body, signal } = openSheet(t("club.invite.title"));
  /** @param {ClubView} club */
  function help({ is_open, is_private }) {
    if (is_private)
      return sentences([is_open ? t("club.open.help") : t("club.join.closed"), t("club.private.door")]);
    return is_open ? sentences([t("club.invite.open"), t("club.admit.help")]) : t("club.invite.closed");
  }
  fill(body, live(feed, h("p"), help, signal), clubInvitation(feed, signal));
}

/** @param {ClubFeed} feed */
export async function replaceInvitation(feed) {
  const words = { title: t("club.replace"), warning: t("club.replace.warning"), action: t("club.replace") };
  if (!(await confirmed(words))) return;
  await feed.send("invitation");
  showInvitation(feed);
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
      h("p", {}, sentences([help, t("club.device.once")])),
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
