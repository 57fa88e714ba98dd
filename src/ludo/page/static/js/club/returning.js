// "Let me back in": a member on a new browser picks their name, and waits for an organiser.

import { BRIEF_MS, request } from "../api.js";
import { fill, h } from "../dom.js";
import { button, nameInput } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { locale, t } from "../wording.js";
import { belongs, byName, memberOf } from "./feed.js";
import { form, labelled } from "./forms.js";
import { card, checkCode, live, nameTag, openSheet } from "./parts.js";
import { obtainToken, saveClub, savedClub } from "./saved.js";

/** @import { ClubFeed } from "./feed.js" */

/** A longer list gets a search field. */
const FEW_NAMES = 8;
const MOST_SHOWN = 40;

/** Without case, accents or spare spaces. @param {string} name */
export const plainName = (name) =>
  name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLocaleLowerCase(locale)
    .trim()
    .replace(/\s+/g, " ");

/**
 * @param {ClubFeed} feed
 * @param {ClubAskBody} json
 */
async function ask(feed, json) {
  // Another tab may have been let in just now, and its token must not be lost.
  await feed.refresh();
  if (belongs(feed.view.you)) return;
  await obtainToken(feed.id, `ask ${json.member ?? json.name}`, (key) =>
    request(`internal/clubs/${feed.id}/ask`, {
      json,
      token: feed.bearer,
      key,
      timeout: BRIEF_MS,
    }),
  );
  await feed.refresh();
}

/** @param {ClubFeed} feed */
async function stopAsking(feed) {
  await feed.send("ask", { method: "DELETE" });
  // An organiser may have approved it first.
  if (!feed.connected || belongs(feed.view.you)) return;
  saveClub(feed.id, { token: null });
  await feed.refresh();
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {string} wanted what to search for at first
 */
export function showNames(feed, catalog, wanted = "") {
  const { dialog, body, signal } = openSheet(t("club.back.title"));
  const search = nameInput(catalog, { value: wanted, enterkeyhint: "search", oninput: () => feed.redraw() });
  let chosen = "";
  const isOnlyOrganiser = (/** @type {string} */ member) =>
    feed.view.organisers.every(({ person }) => person === member);
  const choose = guarded(async (/** @type {string} */ member) => {
    chosen = member;
    if (isOnlyOrganiser(member)) return feed.redraw();
    await ask(feed, { member });
    dialog.close();
  });

  /** @param {ClubMember} who */
  const row = ({ member, name }) =>
    h(
      "li",
      {},
      h("button", { class: "button", "data-key": member, onclick: () => choose(member) }, nameTag(name)),
      member === chosen &&
        isOnlyOrganiser(member) &&
        h("p", { class: "problem", role: "alert" }, t("club.back.only_organiser")),
    );
  /** @param {ClubView} club */
  function matches({ standings }) {
    const typed = plainName(search.value);
    const found = byName(standings.filter(({ name }) => plainName(name).includes(typed)));
    return [
      found.length
        ? h("ul", { class: "club-names plain-list" }, found.slice(0, MOST_SHOWN).map(row))
        : h("p", { class: "muted", role: "status" }, t("club.back.no_match")),
      found.length > MOST_SHOWN && h("small", {}, t("club.back.more")),
    ];
  }
  fill(
    body,
    h("p", {}, t("club.back.help")),
    (wanted !== "" || feed.view.standings.length > FEW_NAMES) &&
      h("div", { class: "club-form" }, labelled(t("club.back.search"), search)),
    live(feed, h("div", { class: "stack tight" }), matches, signal),
    h("small", {}, t("club.back.keep_both")),
    h("small", {}, t("club.back.organiser")),
  );
}

/**
 * A private club lists nobody, so the name is typed.
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
export function showOwnName(feed, catalog) {
  const { dialog, body } = openSheet(t("club.back.title"));
  const name = nameInput(catalog, { required: true, value: savedClub(feed.id).askedAs });
  async function send() {
    saveClub(feed.id, { askedAs: name.value.trim() });
    await ask(feed, { name: name.value });
    dialog.close();
  }
  fill(
    body,
    h("p", {}, t("club.private.back")),
    form([labelled(t("room.your_name"), name)], t("club.back.title"), send),
    h("small", {}, t("club.back.keep_both")),
    h("small", {}, t("club.back.organiser")),
  );
}

/**
 * This browser's request, while it waits and if it is declined.
 * @param {ClubFeed} feed
 */
export const askingCard = (feed) =>
  live(feed, card("club-asking"), (club) => {
    if (!club.you.asking) return null;
    const { member, code, is_declined } = club.you.asking;
    const name = club.you.asking.name ?? savedClub(feed.id).askedAs;
    const stop = (/** @type {string} */ label) =>
      button(label, () => stopAsking(feed), { "data-key": "stop-asking" });
    if (is_declined)
      return [h("p", { role: "alert" }, t("club.back.declined", { name })), stop(t("common.close"))];
    return [
      h("h2", {}, t("club.back.waiting")),
      h("p", {}, t("club.back.show_code", { name })),
      checkCode(code),
      member === null && h("small", {}, t("club.private.spelling")),
      memberOf(club, member)?.is_organiser && h("small", {}, t("club.back.organiser")),
      stop(t("common.cancel")),
    ];
  });
