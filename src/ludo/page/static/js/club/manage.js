// An organiser's page: the club's settings, its members and organisers, and exporting or deleting it.

import { request } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { saveFile } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { requestsCard } from "./approvals.js";
import { listButton } from "./class-list.js";
import { byName } from "./feed.js";
import { joinForm } from "./joining.js";
import { replaceInvitation, showDeviceLink } from "./links.js";
import { askForName, showAdding } from "./member-actions.js";
import { leavePage, organisersCard, recoveryButton } from "./organisers.js";
import { card, live, nameTag, openSheet, showUnderClub, unless } from "./parts.js";
import { projectorButton } from "./projecting.js";
import { seasonCard } from "./seasons.js";
import { liveSwitch } from "./switches.js";
import { facts } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
function settings(feed, catalog) {
  const set = (/** @type {ClubSettingsBody} */ json) => feed.send("settings", { json });
  const rename = () => askForName(catalog, t("club.rename.club"), feed.view.name, (name) => set({ name }));
  return card(
    "",
    h("h2", {}, t("common.settings")),
    liveSwitch(
      feed,
      { label: t("club.open.label"), help: t("club.open.help") },
      (club) => club.is_open,
      (is_open) => set({ is_open }),
    ),
    liveSwitch(
      feed,
      { label: t("club.private.label"), help: t("club.private.help") },
      (club) => club.is_private,
      (is_private) => set({ is_private }),
    ),
    liveSwitch(
      feed,
      { label: t("club.marked.label"), help: t("club.marked.help") },
      (club) => club.counts_marked,
      (counts_marked) => set({ counts_marked }),
    ),
    liveSwitch(
      feed,
      { label: t("club.seating.label"), help: t("club.seating.help") },
      (club) => !club.members_seat_others,
      (isRestricted) => set({ members_seat_others: !isRestricted }),
    ),
    liveSwitch(
      feed,
      { label: t("club.talk.label"), help: t("club.talk.help") },
      (club) => club.allows_talk,
      (allows_talk) => set({ allows_talk }),
    ),
    projectorButton(feed),
    button(t("club.rename.club"), rename),
    button(t("club.replace"), () => replaceInvitation(feed), { "data-key": "replace" }),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
function showJoining(feed, catalog) {
  const { dialog, body, signal } = openSheet(t("club.join.organiser"));
  fill(body, joinForm(feed, catalog));
  feed.watch(() => feed.me && dialog.close(), signal);
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
const members = (feed, catalog) =>
  live(feed, card(), ({ standings, you, limits }) => {
    const rows = byName(standings).map(({ member, name, has_device, is_admitted, is_organiser }) => {
      const note = facts([
        is_organiser && t("club.organiser"),
        !is_admitted && t("club.admit.not_yet"),
        !has_device && t("club.no_device"),
      ]);
      const words = h("span", {}, nameTag(name), note && h("small", {}, note));
      const props = { class: "member", href: feed.address("member", member), "data-key": member };
      return h("li", {}, h("a", props, words, icon("back")));
    });
    return [
      h("h2", {}, t("club.manage.members")),
      h("small", {}, t("club.manage.members_help", { count: limits.members })),
      rows.length > 0 && h("ul", { class: "club-list plain-list" }, rows),
      button(t("club.add.title"), () => showAdding(feed, catalog), { icon: "people", "data-key": "add" }),
      listButton(feed, catalog),
      !you.member &&
        button(t("club.join.organiser"), () => showJoining(feed, catalog), { "data-key": "join" }),
    ];
  });

/** @param {ClubFeed} feed */
function dataCard(feed) {
  async function download() {
    const everything = JSON.stringify(await feed.get("export"), null, 1);
    const words = feed.view.name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    saveFile(everything, `${["ludo-club", ...words].join("-")}.json`);
  }
  async function remove() {
    const warning = t("club.delete.warning", { name: feed.view.name });
    if (!(await confirmed({ title: t("club.delete.title"), warning, action: t("club.delete") }))) return;
    await request(`internal/clubs/${feed.id}`, { method: "DELETE", token: feed.token });
    leavePage(feed);
    toast(t("club.delete.done"));
  }
  return card(
    "",
    h("h2", {}, t("club.manage.keeping")),
    h("small", {}, t("club.manage.keeping_help")),
    recoveryButton(feed),
    button(t("room.moving.title"), () => showDeviceLink(feed), { icon: "screen" }),
    button(t("club.export"), download, { icon: "download" }),
    button(t("club.delete"), remove, { icon: "trash", kind: "danger" }),
  );
}

/** @type {import("./screen.js").ClubScreen} */
export function show(root, feed, catalog) {
  const columns = h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack" },
      requestsCard(feed),
      seasonCard(feed, catalog),
      members(feed, catalog),
      organisersCard(feed),
    ),
    h("div", { class: "stack" }, settings(feed, catalog), dataCard(feed)),
  );
  const objection = (/** @type {ClubView} */ { you }) => !you.is_organiser && t("club.only_organiser");
  showUnderClub(root, feed, "wide", h("h1", {}, t("club.manage.title")), unless(feed, objection, columns));
}
