// A club's own page: who is ahead, what is being played, and what was.

import { mayCreate } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { button } from "../ui/controls.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { admissionCard, requestsCard } from "./approvals.js";
import { listButton } from "./class-list.js";
import { crest } from "./crest.js";
import { showGameResult } from "./entered.js";
import { eveningCard, pastEvenings } from "./evening/cards.js";
import { followTables } from "./evening/own-table.js";
import { belongs } from "./feed.js";
import { gamesInPlay, pastGames } from "./games.js";
import { joinCards } from "./joining.js";
import { showDeviceLink, showInvitation } from "./links.js";
import { showAdding } from "./member-actions.js";
import { recoveryReminder } from "./organisers.js";
import { card, csvButton, linkButton, live, offlineNotice } from "./parts.js";
import { projectorButton } from "./projecting.js";
import { pastSeasons } from "./seasons.js";
import { standingsCard } from "./standings.js";
import { facts, presentSeasonName } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */

/** @param {ClubFeed} feed */
function heading(feed) {
  const words = live(feed, h("div"), ({ name, standings, counted_games, you }) => [
    h("h1", {}, h("bdi", {}, name)),
    presentSeasonName(feed.view) && h("p", {}, h("b", {}, h("bdi", {}, presentSeasonName(feed.view)))),
    h(
      "p",
      {},
      facts([t("club.members", { count: standings.length }), t("club.counted", { count: counted_games })]),
    ),
    belongs(you) &&
      h(
        "small",
        {},
        sentences([
          feed.me !== undefined && t("club.you_are", { name: feed.me.name }),
          you.is_organiser && t("club.you_organise"),
        ]),
      ),
  ]);
  return crest(words);
}

/** @param {ClubFeed} feed */
const actions = (feed) =>
  live(feed, h("div", { class: "club-actions" }), ({ you, evening, standings }) => {
    if (!belongs(you)) return null;
    const isEvening = evening !== null && !evening.is_over;
    return [
      standings.length > 0 &&
        mayCreate() &&
        linkButton(
          feed.address("play"),
          t("club.play.title"),
          "play",
          isEvening ? "start" : "start primary large",
        ),
      you.is_organiser &&
        standings.length > 0 &&
        button(t("club.entered.enter"), () => showGameResult(feed), { kind: "result", "data-key": "result" }),
      you.may_invite &&
        button(t("club.invite"), () => showInvitation(feed), { icon: "people", "data-key": "invite" }),
      you.is_organiser &&
        !isEvening &&
        mayCreate() &&
        linkButton(feed.address("plan"), t("evening.title"), "trophy"),
      you.is_organiser
        ? linkButton(feed.address("manage"), t("club.manage"), "settings")
        : linkButton(feed.address("member", you.member ?? ""), t("club.your_page"), "chart"),
    ];
  });

/**
 * A club of one has nothing to show yet.
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
const firstSteps = (feed, catalog) =>
  live(
    feed,
    card("first-steps"),
    ({ you, standings }) =>
      you.is_organiser &&
      standings.length < 2 && [
        h("h2", {}, t("club.first.title")),
        h("p", {}, t("club.first.help")),
        button(t("club.add.title"), () => showAdding(feed, catalog), { "data-key": "add" }),
        listButton(feed, catalog),
      ],
  );

/** @param {ClubFeed} feed */
const foot = (feed) =>
  live(feed, h("div", { class: "row club-foot" }), ({ you, seasons }) => [
    csvButton(feed, t("club.csv"), `seasons/${seasons.length}/standings.csv`, "standings.csv"),
    you.is_organiser && projectorButton(feed, "quiet"),
    belongs(you) &&
      button(t("room.moving.title"), () => showDeviceLink(feed), {
        icon: "screen",
        kind: "quiet",
        "data-key": "device",
      }),
  ]);

/** @type {import("./screen.js").ClubScreen} */
export function showFront(root, feed, catalog) {
  const page = h(
    "div",
    { class: "page club two-columns" },
    offlineNotice(feed),
    heading(feed),
    h(
      "div",
      { class: "stack" },
      requestsCard(feed),
      joinCards(feed, catalog),
      eveningCard(feed),
      actions(feed),
      admissionCard(feed),
      recoveryReminder(feed),
      firstSteps(feed, catalog),
      gamesInPlay(feed),
      standingsCard(feed),
    ),
    h(
      "div",
      { class: "stack" },
      pastGames(feed, () => feed.view.past),
      pastEvenings(feed),
      pastSeasons(feed),
    ),
    foot(feed),
  );
  fill(root, topBar(), page);
  followTables(feed);
}

/** All that a private club shows to a stranger or a newcomer. @type {import("./screen.js").ClubScreen} */
export function showDoor(root, feed, catalog) {
  const words = live(feed, h("div"), ({ name }) => [
    h("h1", {}, h("bdi", {}, name)),
    h("p", {}, t("club.private.door")),
  ]);
  const waiting = live(
    feed,
    card("admission"),
    () =>
      feed.me && [
        h("h2", {}, t("club.admit.not_yet")),
        h("p", {}, sentences([t("club.you_are", { name: feed.me.name }), t("club.private.waiting")])),
      ],
  );
  const page = h(
    "div",
    { class: "page club" },
    offlineNotice(feed),
    crest(words),
    joinCards(feed, catalog),
    waiting,
  );
  fill(root, topBar(), page);
}
