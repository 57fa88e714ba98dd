// Who organises a club: appointing, dismissing, stepping down and handing over, and the recovery link.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { invitation } from "../room/invitation.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { saveFile } from "../ui/download.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { card, live, nameTag, openSheet, tag } from "./parts.js";
import { forgetClub } from "./saved.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
export async function appoint(feed, { member, name }) {
  const words = {
    title: t("club.appoint"),
    warning: t("club.appoint.warning", { name }),
    action: t("club.appoint"),
  };
  if (!(await confirmed(words))) return;
  await feed.send("organisers", { json: { member } });
  toast(t("club.appoint.done", { name }));
}

/**
 * @param {ClubFeed} feed
 * @param {ClubPerson} who another organiser
 */
export async function dismiss(feed, { person, name }) {
  const warning = name === null ? t("club.dismiss.no_member") : t("club.dismiss.warning", { name });
  if (await confirmed({ title: t("club.dismiss"), warning, action: t("club.dismiss") }))
    await feed.send(`organisers/${person}`, { method: "DELETE" });
}

/** @param {ClubFeed} feed */
const lossOfRights = (feed) =>
  sentences([t("club.step_down.warning"), !feed.me && t("club.hand_over.no_member")]);

/** For someone who has given up their place in the club. @param {ClubFeed} feed */
export function leavePage(feed) {
  forgetClub(feed.id);
  location.replace("#/");
}

/** @param {ClubFeed} feed */
async function stepDown(feed) {
  if (
    !(await confirmed({
      title: t("club.step_down"),
      warning: lossOfRights(feed),
      action: t("club.step_down"),
    }))
  )
    return;
  if (await feed.send(`organisers/${feed.view.you.person}`, { method: "DELETE" }))
    location.replace(feed.address());
  else leavePage(feed);
  toast(t("club.shut_out.stepped_down"));
}

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
export async function handOver(feed, { member, name }) {
  const warning = sentences([t("club.hand_over.warning", { name }), lossOfRights(feed)]);
  if (!(await confirmed({ title: t("club.hand_over.title"), warning, action: t("club.hand_over") }))) return;
  if (!(await feed.send("hand-over", { json: { member } }))) leavePage(feed);
  toast(t("club.appoint.done", { name }));
}

/** @param {ClubFeed} feed */
export const organisersCard = (feed) =>
  live(feed, card("club-queue organisers"), ({ organisers, you }) => {
    const rows = organisers.map((who) => {
      const isOwn = who.person === you.person;
      const props = { kind: "quiet danger", "data-key": `dismiss-${who.person}` };
      const name = who.name === null ? h("b", {}, t("club.organisers.no_member")) : nameTag(who.name);
      return h(
        "li",
        {},
        h("div", { class: "who" }, name, isOwn && tag(t("common.you"), "good")),
        isOwn
          ? you.may_step_down && button(t("club.step_down"), () => stepDown(feed), props)
          : button(t("club.dismiss"), () => dismiss(feed, who), props),
      );
    });
    return [
      h("h2", {}, t("club.organisers")),
      h("small", {}, t("club.organisers.help")),
      h("ul", { class: "plain-list" }, rows),
    ];
  });

/** @param {ClubFeed} feed */
function showRecoveryLink(feed) {
  const { body } = openSheet(t("club.recovery.title"));
  async function make() {
    const { token } = await feed.send("recovery");
    const address = new URL(feed.address(token), location.href);
    const save = () => saveFile(`${feed.view.name}\n${address}\n`, "ludo-club-recovery.txt");
    fill(
      body,
      h("p", {}, t("club.recovery.keep")),
      invitation(`${feed.id}/${token}`, "club"),
      button(t("club.recovery.save"), save, { icon: "download", "data-key": "save" }),
    );
    body.focus();
  }
  fill(
    body,
    h("p", {}, t("club.recovery.help")),
    feed.view.you.has_recovery_link && h("p", {}, t("club.recovery.replaces")),
    button(t("room.moving.make"), make, { kind: "primary", "data-key": "make" }),
  );
}

/** @param {ClubFeed} feed */
export const recoveryButton = (feed) =>
  button(t("club.recovery.title"), () => showRecoveryLink(feed), { "data-key": "recovery" });

/** @param {ClubFeed} feed */
export const recoveryReminder = (feed) =>
  live(
    feed,
    card("club-recovery"),
    ({ you }) =>
      you.is_organiser &&
      !you.has_recovery_link && [h("p", {}, t("club.recovery.reminder")), recoveryButton(feed)],
  );
