// What can be done with a member: by an organiser, and some of it by the member.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { button, nameInput, select } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { t } from "../wording.js";
import { byName, memberOf } from "./feed.js";
import { form, labelled } from "./forms.js";
import { showDeviceLink } from "./links.js";
import { appoint, dismiss, handOver, leavePage } from "./organisers.js";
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
  const options = byName(others).map((each) => [each.member, each.name]);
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
 * @param {string[]} members
 */
export const admit = (feed, members) => feed.send("admit", { json: { members } });

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 * @returns {Promise<boolean>} whether they are gone, and the viewer is still in the club
 */
export async function removeMember(feed, { member, name }) {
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
  if (!(await confirmed(words))) return false;
  const isStillIn = Boolean(await feed.send(`members/${member}`, { method: "DELETE" }));
  if (!isStillIn) leavePage(feed);
  return isStillIn;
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
  const remove = async () => (await removeMember(feed, now())) && location.replace(feed.address());
  const isOthers = you.is_organiser && !isOwn;
  const all = [
    isOthers &&
      !who.is_admitted &&
      button(t("club.admit"), () => admit(feed, [member]), { kind: "primary", "data-key": "admit" }),
    button(t("club.rename"), rename, { "data-key": "rename" }),
    isOwn
      ? button(t("room.moving.title"), () => showDeviceLink(feed), { "data-key": "link" })
      : button(t("club.device.their_title"), () => showDeviceLink(feed, now()), { "data-key": "link" }),
    you.is_organiser &&
      standings.length > 1 &&
      button(t("club.merge.title"), () => showMerging(feed, now()), { "data-key": "merge" }),
    isOthers &&
      who.is_organiser &&
      button(t("club.dismiss"), () => dismiss(feed, { person: member, name: now().name }), {
        "data-key": "dismiss",
      }),
    isOthers &&
      who.has_device &&
      !who.is_organiser && [
        button(t("club.appoint"), () => appoint(feed, now()), { "data-key": "appoint" }),
        button(t("club.hand_over"), () => handOver(feed, now()), { "data-key": "hand-over" }),
      ],
    button(isOwn ? t("club.leave") : t("club.remove"), remove, {
      kind: "danger",
      "data-key": "remove",
    }),
  ];
  return all.flatMap((each) => each || []);
}
