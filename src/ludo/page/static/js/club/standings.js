// The club's table: who is ahead, who has been lucky and who chooses well.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { formatNumber, t } from "../wording.js";
import { card, live, nameTag, rankMark, table } from "./parts.js";
import { costFigure, facts, luckFigure } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */

const FIRST_SHOWN = 20;

/**
 * Equal ratings share a rank. Whoever has not played has none, and comes last.
 * @param {ClubView} club
 */
export function ranked({ standings }) {
  return standings.map((member) => ({
    ...member,
    rank: member.games ? standings.findIndex(({ rating }) => rating === member.rating) + 1 : null,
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
export const memberCell = (feed, { member, name }, before, note) =>
  h(
    "th",
    { scope: "row" },
    h(
      "a",
      { class: "member", href: feed.address("member", member), "data-key": member },
      before,
      h("span", {}, nameTag(name), note && h("small", {}, note)),
    ),
  );

/**
 * @param {ClubFeed} feed
 * @param {ReturnType<typeof ranked>} members
 */
export function standingsTable(feed, members) {
  const rows = members.map((each) =>
    h(
      "tr",
      { class: each.member === feed.view.you.member && "own" },
      memberCell(feed, each, rankMark(each.rank), tallyOf(each)),
      h("td", { class: "main" }, ratingFigure(each)),
      h("td", {}, luckFigure(each.luck)),
      h("td", {}, costFigure(each.cost)),
    ),
  );
  const headings = [t("club.member"), t("club.rating"), t("club.luck"), t("club.cost")];
  return table(t("club.standings"), headings, rows);
}

/** @param {ClubFeed} feed */
function key(feed) {
  const lines = live(feed, h("div", { class: "stack tight" }), ({ counts_marked }) =>
    [
      t("club.key.rating"),
      t("club.key.luck"),
      t("club.key.cost"),
      t("club.key.points"),
      counts_marked ? t("club.key.marked_count") : t("club.key.marked_do_not_count"),
    ].map((line) => h("p", {}, line)),
  );
  return h("details", { class: "club-key" }, h("summary", {}, t("club.key")), lines);
}

/** @param {ClubFeed} feed */
export function standingsCard(feed) {
  let showsAll = false;
  const showAll = () => {
    showsAll = true;
    feed.redraw();
  };
  const list = live(feed, h("div", { class: "stack tight" }), (club) => {
    const all = ranked(club);
    if (!all.length) return h("p", { class: "muted" }, t("club.no_members"));
    const shown = all.filter(
      ({ member }, index) => showsAll || index < FIRST_SHOWN || member === club.you.member,
    );
    return [
      standingsTable(feed, shown),
      shown.length < all.length && button(t("club.show_all"), showAll, { kind: "quiet" }),
      shown.some(({ games, provisional }) => games && provisional) &&
        h("small", {}, t("club.provisional.help", { count: club.limits.provisional_games })),
    ];
  });
  return card("standings", h("h2", {}, t("club.standings")), list, key(feed));
}
