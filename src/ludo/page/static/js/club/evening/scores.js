// An evening's tables and its ranking, as its page and the projector both show them.

import { pawnSprite } from "../../board/sprites.js";
import { h } from "../../dom.js";
import { ordinal, percent } from "../../format.js";
import { emblem, icon } from "../../ui/icons.js";
import { formatNumber, t } from "../../wording.js";
import { nameTag, rankMark, table, tag } from "../parts.js";
import { memberCell } from "../standings.js";
import { facts, pointsFigure, signedPoints } from "../words.js";
import { hasPlayed, isInPlay, tableSeatName, winnerOf } from "./state.js";

/** @typedef {"waiting" | "playing" | "over" | "called" | "void"} TableStatus */
/** @typedef {"final" | "wins" | "opponents" | "progress" | "lot"} TieBreak */

/** @type {(table: EveningTable, onBoards: boolean) => string} */
function statusName({ status, entered }, onBoards) {
  if (entered?.is_withdrawn) return t("club.entered.withdrawn");
  if (entered && status === "over") return t("club.entered.mark");
  return onBoards && !entered ? t("evening.no_result") : t(`evening.status.${status}`);
}

/**
 * @param {EveningTable} table
 * @param {boolean} onBoards
 * @param {"h2" | "h3"} heading
 */
export const tableHead = (table, onBoards, heading = "h3") =>
  h(
    "div",
    { class: "table-head" },
    h(heading, {}, t("evening.table", { number: table.number })),
    tag(statusName(table, onBoards), isInPlay(table) ? "good" : ""),
  );

/**
 * A final gives no points, so it shows places.
 * @param {EveningSeat} seat
 * @param {boolean} isFinal
 */
function outcomeOf({ is_absent, place, points, member }, isFinal) {
  if (is_absent) return h("small", {}, t("evening.absent"));
  if (isFinal) return place !== null && h("b", {}, ordinal(place));
  return points !== null && member && h("b", {}, t("club.gain", { points: pointsFigure(points) }));
}

/**
 * @param {EveningTable} table
 * @param {boolean} isFinal
 * @param {(seat: EveningSeat) => import("../../dom.js").Child} whileInPlay stands where the points will
 */
export function seatList(table, isFinal, whileInPlay = () => null) {
  const { seats, status } = table;
  const order = [...seats].sort(
    (a, b) => (a.place ?? seats.length) - (b.place ?? seats.length) || a.side - b.side,
  );
  const items = order.map((seat) =>
    h(
      "li",
      { "data-color": seat.color },
      emblem(seat.color),
      nameTag(tableSeatName(seat)),
      isInPlay(table) ? whileInPlay(seat) : status !== "void" && outcomeOf(seat, isFinal),
    ),
  );
  return h("ul", { class: "table-seats plain-list" }, items);
}

/** @param {TieBreak} reason */
const aheadOn = (reason) => t(`evening.tie.${reason}`);

/**
 * A tie-break is named only once there is a score to tie on.
 * @param {EveningStanding} standing
 * @param {Evening} evening
 */
export const noteOn = ({ member, final_place, tie_break, has_left, games }, { corrections }) =>
  facts([
    ...corrections.map(
      (each) => each.member === member && t("evening.corrected", { points: signedPoints(each.points) }),
    ),
    final_place !== null && t("evening.final_place", { place: ordinal(final_place) }),
    games > 0 && tie_break !== null && final_place === null && aheadOn(tie_break),
    has_left && t("evening.has_left"),
  ]);

/**
 * @param {import("../feed.js").ClubFeed} feed
 * @param {Evening} evening
 * @param {EveningStanding[]} standings
 * @param {boolean} isBrief tie-breaks are mentioned only once they have decided the evening
 */
export function rankingTable(feed, evening, standings, isBrief) {
  const tellsTies = !isBrief || evening.is_over;
  const hasProgress = standings.every(({ progress }) => progress !== null);
  const rows = standings.map((each) => {
    const { games, opponents, progress } = each;
    const cell = memberCell(
      feed,
      each,
      rankMark(hasPlayed(each) ? each.rank : null),
      noteOn(tellsTies ? each : { ...each, tie_break: null }, evening),
    );
    const more = [
      formatNumber(opponents, { minimumFractionDigits: 1, maximumFractionDigits: 2 }),
      ...(progress === null ? [] : [percent(progress)]),
    ];
    return h(
      "tr",
      { class: !isBrief && each.member === feed.view.you.member && "own" },
      cell,
      h("td", { class: "main" }, pointsFigure(each.points)),
      h("td", {}, formatNumber(each.wins)),
      !isBrief && more.map((figure) => h("td", {}, games ? figure : t("club.nothing"))),
    );
  });
  const headings = [t("club.member"), t("evening.points"), t("evening.wins")];
  const further = isBrief ? [] : [t("evening.opponents"), ...(hasProgress ? [t("evening.progress")] : [])];
  return table(t("evening.ranking"), [...headings, ...further], rows);
}

/** The pawn colours closest to gold, silver and bronze. @type {Color[]} */
const MEDALS = ["yellow", "blue", "red"];

/** @param {Evening} evening */
export function podium(evening) {
  const winner = winnerOf(evening);
  if (!winner) return null;
  const steps = evening.standings
    .slice(0, MEDALS.length)
    .filter(hasPlayed)
    .map(({ name, rank }, index) =>
      h("li", {}, pawnSprite(MEDALS[index]), nameTag(name), h("div", {}, rankMark(rank))),
    );
  return h(
    "div",
    { class: "evening-podium" },
    h("h2", {}, icon("trophy"), h("span", {}, t("evening.winner", { name: winner.name }))),
    h("ol", { class: "plain-list" }, steps),
  );
}

/** @param {{has_final: boolean, table_size: number, on_boards: boolean}} evening */
export const scoringRules = ({ has_final, table_size, on_boards }) => [
  h("p", {}, t("evening.rules.points")),
  !on_boards && h("p", {}, t("evening.rules.unfinished")),
  !on_boards && h("p", {}, t("evening.rules.unstarted")),
  h("p", {}, t("evening.rules.ties")),
  h("p", {}, t("evening.rules.boards")),
  has_final && h("p", {}, t("evening.rules.final", { count: table_size })),
];
