// The organiser's part in an evening: the next round, who has come and gone, and a table that never ends.

import { fill, h } from "../../dom.js";
import { sentences } from "../../format.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { t } from "../../wording.js";
import { byName, memberOf } from "../feed.js";
import { showInvitation } from "../links.js";
import { admit, showAdding } from "../member-actions.js";
import { linkButton, openSheet } from "../parts.js";
import { projectorButton } from "../projecting.js";
import { liveSwitch } from "../switches.js";
import { facts } from "../words.js";
import { setPresence } from "./cards.js";
import { isPresent, progressOf, runningEvening } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

/** @param {string} warning */
const aboutStopping = (warning) => sentences([warning, t("evening.rules.unstarted")]);

/** @param {Evening} evening */
function nextLabel({ next, rounds }) {
  if (next === "round") return t("evening.next.round", { number: rounds.length + 1 });
  return next === "final" ? t("evening.next.final") : t("evening.next.end");
}

/** @param {ClubFeed} feed */
async function goOn(feed) {
  const evening = runningEvening(feed.view);
  if (!evening) return;
  const count = evening.tables_in_play;
  const json = { after: evening.rounds.length, call: count > 0 };
  const words = {
    title: t("evening.next.title"),
    warning: evening.on_boards
      ? t("evening.next.unentered")
      : aboutStopping(t("evening.next.warning", { count })),
    action: nextLabel(evening),
  };
  if (count && !(await confirmed(words))) return;
  await feed.withKey((createKey) => feed.send("evening/next", { json, createKey }));
}

/** @param {ClubFeed} feed */
async function endEarly(feed) {
  const words = {
    title: t("evening.end.title"),
    warning: feed.view.evening?.on_boards
      ? t("evening.next.unentered")
      : aboutStopping(t("evening.end.warning")),
    action: t("evening.end"),
  };
  if (await confirmed(words)) await feed.send("evening/end");
}

/**
 * @param {ClubFeed} feed
 * @param {EveningTable} table
 */
export async function callTable(feed, { game, status }) {
  const words = {
    title: t("evening.call.title"),
    warning: status === "waiting" ? t("evening.rules.unstarted") : t("evening.call.warning"),
    action: t("evening.call"),
  };
  if (await confirmed(words)) await feed.send(`games/${game}/call`);
}

/**
 * To bring a newcomer into the tournament is to admit them.
 * @param {ClubFeed} feed
 * @param {string} member
 * @param {boolean} present
 */
async function switchPresence(feed, member, present) {
  if (present && !memberOf(feed.view, member)?.is_admitted) await admit(feed, [member]);
  await setPresence(feed, member, present);
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
function showPresence(feed, catalog) {
  const { dialog, body, signal } = openSheet(t("evening.presence"));
  const list = h("div", { class: "presence" });
  /** Rows are only added, so that none moves from under a finger. @type {Map<string, HTMLElement>} */
  const rows = new Map();
  feed.watch(() => {
    if (!runningEvening(feed.view) || !feed.view.you.is_organiser) return dialog.close();
    const members = byName(feed.view.standings);
    for (const [member, row] of rows) row.hidden = !members.some((each) => each.member === member);
    for (const { member, name, has_device, is_admitted } of members) {
      const isIn = (/** @type {ClubView} */ { evening }) => evening !== null && isPresent(evening, member);
      const set = (/** @type {boolean} */ present) => switchPresence(feed, member, present);
      const row =
        rows.get(member) ?? list.appendChild(liveSwitch(feed, { label: name, help: "" }, isIn, set, signal));
      rows.set(member, row);
      const note = facts([!has_device && t("club.no_device"), !is_admitted && t("evening.presence.admits")]);
      row.querySelector("small")?.replaceChildren(note);
    }
  }, signal);
  fill(
    body,
    h("p", {}, t("evening.presence.help")),
    list,
    button(t("club.invite.title"), () => showInvitation(feed), { icon: "people" }),
    button(t("club.add.title"), () => showAdding(feed, catalog)),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {Evening} evening a running one
 */
export const organiserControls = (feed, catalog, evening) => [
  h("div", {}, h("h2", {}, t("club.organiser")), h("p", { class: "muted" }, progressOf(evening))),
  button(nextLabel(evening), () => goOn(feed), {
    kind: evening.tables_in_play ? "" : "primary large",
    "data-key": "next",
  }),
  button(t("evening.presence"), () => showPresence(feed, catalog), {
    icon: "people",
    "data-key": "presence",
  }),
  projectorButton(feed),
  linkButton(feed.address("print", evening.number), t("evening.print.title"), "file"),
  evening.next !== "end" &&
    button(t("evening.end"), () => endEarly(feed), { kind: "quiet danger", "data-key": "end" }),
];
