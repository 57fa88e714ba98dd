// The club's table: who is ahead, who has been lucky and who chooses well.

import { h } from "../dom.js";
import { recall, remember } from "../storage.js";
import { button, segmented } from "../ui/controls.js";
import { formatNumber, t } from "../wording.js";
import { memberOf } from "./feed.js";
import { card, live, nameTag, rankMark, table } from "./parts.js";
import { costFigure, facts, luckFigure, pointsFigure } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */
/** @typedef {"ratings" | "points"} Figure */
/** @typedef {ClubStanding & {rank: number | null}} Ranked */

const FIRST_SHOWN = 20;

/**
 * Equal figures share a rank. Whoever has not played has none, and comes last.
 * @template {ClubStanding} T
 * @param {{standings: T[]}} season
 * @param {Figure} figure
 */
export function ranked({ standings }, figure = "ratings") {
  const byPoints = figure === "points";
  const value = (/** @type {T} */ each) => (byPoints ? each.points : each.rating);
  const hasPlayed = (/** @type {T} */ each) => each.games > 0 || (byPoints && each.points !== 0);
  const played = standings.filter(hasPlayed).sort((a, b) => value(b) - value(a));
  return [...played, ...standings.filter((each) => !hasPlayed(each))].map((member) => ({
    ...member,
    rank: hasPlayed(member) ? played.findIndex((each) => value(each) === value(member)) + 1 : null,
  }));
}

/** @param {ClubStanding} member */
export const ratingFigure = ({ games, rating, provisional }) =>
  games
    ? [
        formatNumber(rating),
        provisional &&
          h("sup", { role: "img", "aria-label": t("club.provisional") }, t("club.provisional.mark")),
      ]
    : t("club.nothing");

/** @param {ClubStanding} member */
export const tallyOf = ({ games, wins }) =>
  games ? facts([t("club.games", { count: games }), t("club.wins", { count: wins })]) : t("club.no_games");

/**
 * @param {ClubFeed} feed
 * @param {{member: string, name: string}} who
 * @param {import("../dom.js").Child} before
 * @param {string} note
 */
export function memberCell(feed, { member, name }, before, note) {
  const content = [before, h("span", {}, nameTag(name), note && h("small", {}, note))];
  const link = { class: "member", href: feed.address("member", member), "data-key": member };
  const hasPage = !feed.projectorCode && memberOf(feed.view, member);
  return h("th", { scope: "row" }, hasPage ? h("a", link, content) : h("div", { class: "member" }, content));
}

/**
 * @param {ClubFeed} feed
 * @param {Ranked[]} members
 * @param {Figure} figure
 * @param {boolean} isBrief for the projector
 */
export function standingsTable(feed, members, figure, isBrief = false) {
  const hasMore = figure === "ratings" && !isBrief;
  const rows = members.map((each) =>
    h(
      "tr",
      { class: !isBrief && each.member === feed.view.you.member && "own" },
      // A table that was stopped gives points, but is no counted game.
      memberCell(feed, each, rankMark(each.rank), each.games || !each.points ? tallyOf(each) : ""),
      h("td", { class: "main" }, figure === "points" ? pointsFigure(each.points) : ratingFigure(each)),
      hasMore && [h("td", {}, luckFigure(each.luck)), h("td", {}, costFigure(each.cost))],
    ),
  );
  const headings = [t("club.member"), figure === "points" ? t("evening.points") : t("club.rating")];
  return table(t("club.standings"), hasMore ? [...headings, t("club.luck"), t("club.cost")] : headings, rows);
}

/**
 * @param {ClubFeed} feed
 * @param {() => Figure} figure
 */
function key(feed, figure) {
  const ofRatings = () => [
    t("club.key.rating"),
    t("club.key.luck"),
    t("club.key.cost"),
    t("club.key.points"),
  ];
  const lines = live(feed, h("div", { class: "stack tight" }), ({ counts_marked }) =>
    [
      ...(figure() === "points" ? [t("evening.rules.points"), t("club.key.season_points")] : ofRatings()),
      counts_marked ? t("club.key.marked_count") : t("club.key.marked_do_not_count"),
    ].map((line) => h("p", {}, line)),
  );
  return h("details", { class: "club-key" }, h("summary", {}, t("club.key")), lines);
}

/**
 * @param {ClubFeed} feed
 * @param {() => {standings: ClubStanding[]}} season
 */
export function standingsCard(feed, season = () => feed.view) {
  let showsAll = false;
  const showAll = () => {
    showsAll = true;
    feed.redraw();
  };
  const preferred = recall(`club-table.${feed.id}`) ?? (feed.view.evening?.on_boards && "points");
  /** @type {Figure} */
  let figure = preferred === "points" ? "points" : "ratings";
  /** @type {[Figure, string][]} */
  const options = [
    ["ratings", t("club.rating")],
    ["points", t("evening.points")],
  ];
  const choose = (/** @type {Figure} */ chosen) => {
    remember(`club-table.${feed.id}`, (figure = chosen));
    feed.redraw();
  };
  const list = live(feed, h("div", { class: "stack tight" }), (club) => {
    const all = ranked(season(), figure);
    if (!all.length)
      return h("p", { class: "muted" }, season() === club ? t("club.no_members") : t("club.no_games"));
    const shown = all.filter(
      ({ member }, index) => showsAll || index < FIRST_SHOWN || member === club.you.member,
    );
    return [
      standingsTable(feed, shown, figure),
      shown.length < all.length && button(t("club.show_all"), showAll, { kind: "quiet" }),
      figure === "ratings" &&
        shown.some(({ games, provisional }) => games && provisional) &&
        h("small", {}, t("club.provisional.help", { count: club.limits.provisional_games })),
    ];
  });
  const choice = segmented(t("club.standings"), options, figure, choose, "bare");
  return card(
    "standings",
    h("h2", {}, t("club.standings")),
    choice,
    list,
    key(feed, () => figure),
  );
}
