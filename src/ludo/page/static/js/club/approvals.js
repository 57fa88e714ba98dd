// Who waits for an organiser: newcomers to be admitted, and members to be let back in.

import { h } from "../dom.js";
import { sentences } from "../format.js";
import { button, ignoreSecondClicks } from "../ui/controls.js";
import { t } from "../wording.js";
import { byName, memberOf } from "./feed.js";
import { admit, removeMember } from "./member-actions.js";
import { card, checkCode, live, nameTag, tag } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */
/** @import { Child } from "../dom.js" */

/**
 * A row that is answered goes, and the next one moves under the finger.
 * @param {ClubFeed} feed
 * @param {string} kind
 * @param {(club: ClubView) => import("./parts.js").Content} draw
 */
function queueCard(feed, kind, draw) {
  const node = live(feed, card(`club-queue ${kind}`), draw);
  ignoreSecondClicks(node);
  return node;
}

/** @type {(who: Child[], note: Child, actions: Child[], name: string) => HTMLElement} */
const row = (who, note, actions, name) =>
  h(
    "li",
    {},
    h("div", { class: "who" }, who),
    note,
    h("div", { class: "row", role: "group", "aria-label": name }, actions),
  );

/**
 * @param {ClubFeed} feed
 * @param {ClubRequest} request
 */
function requestRow(feed, { id, member, name, code }) {
  const answer = (/** @type {boolean} */ approves) =>
    feed.send("answer", { json: { request: id, approves } });
  const isOwn = member === feed.view.you.person;
  return row(
    [nameTag(name), memberOf(feed.view, member)?.is_organiser && tag(t("club.organiser")), checkCode(code)],
    isOwn && h("small", {}, t("club.requests.own")),
    [
      !isOwn &&
        button(t("club.requests.approve"), () => answer(true), {
          kind: "primary",
          "data-key": `approve-${id}`,
        }),
      button(t("club.requests.decline"), () => answer(false), { "data-key": `decline-${id}` }),
    ],
    name,
  );
}

/** @param {ClubFeed} feed */
export const requestsCard = (feed) =>
  queueCard(
    feed,
    "requests",
    ({ you: { requests } }) =>
      requests.length > 0 && [
        h("h2", {}, t("club.requests.title")),
        h("small", {}, t("club.requests.help")),
        h(
          "ul",
          { class: "plain-list" },
          requests.map((each) => requestRow(feed, each)),
        ),
      ],
  );

/**
 * @param {ClubFeed} feed
 * @param {ClubMember} who
 */
const newcomerRow = (feed, who) =>
  row(
    [nameTag(who.name)],
    null,
    [
      button(t("club.admit"), () => admit(feed, [who.member]), { "data-key": `admit-${who.member}` }),
      button(t("club.admit.remove"), () => removeMember(feed, who), {
        kind: "quiet danger",
        "data-key": `remove-${who.member}`,
      }),
    ],
    who.name,
  );

/** The newcomers, for an organiser. A newcomer is told what they can do meanwhile. @param {ClubFeed} feed */
export const admissionCard = (feed) =>
  queueCard(feed, "admission", ({ you, standings, is_private }) => {
    if (you.member && !you.is_admitted)
      return [h("h2", {}, t("club.admit.not_yet")), h("p", {}, t("club.admit.meanwhile"))];
    const newcomers = you.is_organiser ? byName(standings.filter(({ is_admitted }) => !is_admitted)) : [];
    const admitAll = () =>
      admit(
        feed,
        newcomers.map(({ member }) => member),
      );
    return (
      newcomers.length > 0 && [
        h("h2", {}, t("club.admit.title")),
        h("small", {}, sentences([t("club.admit.help"), is_private && t("club.private.door")])),
        newcomers.length > 1 &&
          button(t("club.admit.all"), admitAll, { kind: "primary", "data-key": "admit-all" }),
        h(
          "ul",
          { class: "plain-list" },
          newcomers.map((who) => newcomerRow(feed, who)),
        ),
      ]
    );
  });
