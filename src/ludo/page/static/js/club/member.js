// A member's page: their figures, their rating over time, and their record against each other member.

import { h, loadStyles } from "../dom.js";
import { ordinal } from "../format.js";
import { formatNumber, t } from "../wording.js";
import { memberOf } from "./feed.js";
import { pastGames } from "./games.js";
import { memberActions } from "./member-actions.js";
import { card, live, showUnderClub, table, tag, unless } from "./parts.js";
import { ratingPlot } from "./rating-plot.js";
import { memberCell, ranked, ratingFigure, tallyOf } from "./standings.js";
import { costFigure, facts, luckFigure, presentSeasonName } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */

/**
 * @param {ClubView} club
 * @param {string} member
 */
function heading(club, member) {
  const who = ranked(club).find((each) => each.member === member);
  if (!who) return h("h1", {}, t("common.cannot_open"));
  const tags = [
    club.you.member === member && tag(t("common.you"), "good"),
    who.is_organiser && tag(t("club.organiser")),
    !who.is_admitted && tag(t("club.admit.not_yet")),
    !who.has_device && tag(t("club.no_device")),
  ];
  return [
    h("h1", {}, h("bdi", {}, who.name)),
    h(
      "p",
      {},
      facts([
        presentSeasonName(club),
        who.rank !== null && t("club.rank", { place: ordinal(who.rank) }),
        tallyOf(who),
      ]),
    ),
    h("div", { class: "row tags" }, tags),
  ];
}

/**
 * @param {ClubMemberView} who
 * @param {ClubLimits} limits
 */
function figures(who, limits) {
  if (!who.history.length)
    return [h("h2", {}, t("club.rating")), h("p", { class: "muted" }, t("club.plot.none"))];
  /** @type {(label: string, value: import("./parts.js").Content) => HTMLElement} */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return [
    h(
      "dl",
      { class: "club-figures" },
      figure(t("club.rating"), ratingFigure(who)),
      figure(t("club.luck"), luckFigure(who.luck)),
      figure(t("club.cost"), costFigure(who.cost)),
    ),
    ratingPlot(who),
    who.provisional && h("small", {}, t("club.provisional.help", { count: limits.provisional_games })),
    h("small", {}, who.reviewed ? t("club.reviewed", { count: who.reviewed }) : t("club.unreviewed")),
  ];
}

/** How a rivalry has gone, as one bar. @param {ClubRivalry} rivalry */
function balance({ games, ahead, behind }) {
  const parts = Object.entries({ ahead, level: games - ahead - behind, behind }).map(([kind, count]) => {
    const part = h("i", { class: kind });
    part.style.flexGrow = `${count}`;
    return count > 0 && part;
  });
  return h("span", { class: "balance" }, parts);
}

/**
 * @param {ClubFeed} feed
 * @param {ClubMemberView} who
 */
function rivalries(feed, { rivals, name }) {
  const rows = rivals.map((rival) => {
    const { games, ahead, behind, as_partners: count } = rival;
    const cell = memberCell(feed, rival, null, count ? t("club.rivals.partners", { count }) : "");
    if (games) cell.querySelector(".name")?.after(balance(rival));
    const counts = [ahead, games - ahead - behind, behind].map((each) => h("td", {}, formatNumber(each)));
    return h("tr", {}, cell, counts);
  });
  const headings = [
    t("club.rivals.against"),
    t("club.rivals.ahead"),
    t("club.rivals.level"),
    t("club.rivals.behind"),
  ];
  return (
    rows.length > 0 && [
      h("h2", {}, t("club.rivals")),
      table(t("club.rivals"), headings, rows),
      h("small", {}, t("club.rivals.help", { name })),
    ]
  );
}

/** @type {import("./screen.js").ClubScreen} */
export async function show(root, feed, catalog, member = "") {
  const head = live(feed, h("div", { class: "club-head" }), (club) => heading(club, member));
  const missing = (/** @type {ClubView} */ club) => !memberOf(club, member) && t("club.no_such_member");
  if (missing(feed.view)) return showUnderClub(root, feed, "", head, unless(feed, missing, h("div")));
  /** @type {[() => ClubMemberView, unknown]} */
  const [who] = await Promise.all([
    feed.follow(`members/${member}`, () => !missing(feed.view)),
    loadStyles("club/member"),
  ]);
  if (feed.signal.aborted) return;
  const actions = live(feed, card("member-actions"), () => memberActions(feed, catalog, member));
  const columns = h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack" },
      live(feed, card("form"), ({ limits }) => figures(who(), limits)),
      live(feed, card("rivals"), () => rivalries(feed, who())),
      actions,
    ),
    pastGames(feed, () => who().past, member),
  );
  showUnderClub(root, feed, "wide", head, unless(feed, missing, columns));
}
