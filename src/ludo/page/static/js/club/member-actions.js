// What can be done with a member: by the organiser, and some of it by the member.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { button, nameInput, select } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { locale, t } from "../wording.js";
import { memberOf } from "./feed.js";
import { form, labelled } from "./forms.js";
import { forgetClub } from "./saved.js";
import { showDeviceLink } from "./links.js";
import { openSheet } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * It stays open, since a family or a class is added one after another.
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
export function showAdding(feed, catalog) {
  const { body } = openSheet(t("club.add.title"));
  const name = nameInput(catalog, { required: true });
  const added = h("p", { class: "added", role: "status" });
  async function add() {
    added.textContent = "";
    const { member } = await feed.send("members", { json: { name: name.value } });
    added.textContent = t("club.add.done", { name: memberOf(feed.view, member)?.name ?? name.value });
    name.value = "";
    name.focus();
  }
  fill(
    body,
    h("p", {}, t("club.add.help")),
    form([labelled(t("club.add.name"), name), added], t("club.add.action"), add),
  );
  name.focus();
}

/**
 * @param {Catalog} catalog
 * @param {string} title
 * @param {string} current
 * @param {(name: string) => unknown} save
 */
export function askForName(catalog, title, current, save) {
  const { dialog, body } = openSheet(title);
  const name = nameInput(catalog, { required: true, value: current });
  async function send() {
    await save(name.value);
    dialog.close();
  }
  fill(body, form([labelled(t("club.rename.name"), name)], t("club.rename.save"), send));
  name.focus();
  name.select();
}

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
function showMerging(feed, { member, name }) {
  const { body } = openSheet(t("club.merge.title"));
  const others = feed.view.standings.filter((each) => each.member !== member);
  /** @type {[string, string][]} */
  const options = others.map((each) => [each.member, each.name]);
  options.sort(([, a], [, b]) => a.localeCompare(b, locale));
  const into = select([["", t("club.merge.choose")], ...options], "", () => {}, { required: true });
  async function merge() {
    await feed.send(`members/${member}/merge`, { json: { into: into.value } });
    location.replace(feed.address("member", into.value));
  }
  fill(
    body,
    h("p", {}, t("club.merge.help", { name })),
    form([labelled(t("club.merge.into"), into)], t("club.merge.action"), merge, "danger"),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
async function handOver(feed, { member, name }) {
  const warning = sentences([
    t("club.hand_over.warning", { name }),
    !feed.me && t("club.hand_over.no_member"),
  ]);
  if (!(await confirmed({ title: t("club.hand_over.title"), warning, action: t("club.hand_over") }))) return;
  await feed.send("hand-over", { json: { member } });
  if (!feed.me) forgetClub(feed.id);
  toast(t("club.hand_over.done", { name }));
}

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
async function remove(feed, { member, name }) {
  const { you } = feed.view;
  const isOwn = you.member === member;
  const words = isOwn
    ? {
        title: t("club.leave.title"),
        warning: sentences([t("club.leave.warning"), you.is_organiser && t("club.leave.still_organiser")]),
        action: t("club.leave"),
      }
    : {
        title: t("club.remove.title"),
        warning: t("club.remove.warning", { name }),
        action: t("club.remove"),
      };
  if (!(await confirmed(words))) return;
  await feed.send(`members/${member}`, { method: "DELETE" });
  if (isOwn && !you.is_organiser) forgetClub(feed.id);
  location.replace(feed.address());
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {string} member
 * @returns {HTMLElement[]} none if the viewer has no rights over the member
 */
export function memberActions(feed, catalog, member) {
  const { you, standings } = feed.view;
  const isOwn = you.member === member;
  const who = memberOf(feed.view, member);
  if (!who || !(isOwn || you.is_organiser)) return [];
  const now = () => memberOf(feed.view, member) ?? who;
  const rename = () =>
    askForName(catalog, t("club.rename.member"), now().name, (name) =>
      feed.send(`members/${member}/name`, { json: { name } }),
    );
  const all = [
    button(t("club.rename"), rename, { "data-key": "rename" }),
    isOwn
      ? button(t("room.moving.title"), () => showDeviceLink(feed), { "data-key": "link" })
      : button(t("club.device.their_title"), () => showDeviceLink(feed, now()), { "data-key": "link" }),
    you.is_organiser &&
      standings.length > 1 &&
      button(t("club.merge.title"), () => showMerging(feed, now()), { "data-key": "merge" }),
    you.is_organiser &&
      !isOwn &&
      who.has_device &&
      button(t("club.hand_over"), () => handOver(feed, now()), { "data-key": "hand-over" }),
    button(isOwn ? t("club.leave") : t("club.remove"), () => remove(feed, now()), {
      kind: "danger",
      "data-key": "remove",
    }),
  ];
  return all.flatMap((each) => each || []);
}
