// An evening's page: your table, every table, the ranking and how it is reached.

import { h } from "../../dom.js";
import { rulesName } from "../../rules/name.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { t } from "../../wording.js";
import { admissionCard, requestsCard } from "../approvals.js";
import { joinCards } from "../joining.js";
import { card, linkButton, live, showUnderClub, unless } from "../parts.js";
import { dayOf, facts, roundName } from "../words.js";
import { ownPart, setPresence } from "./cards.js";
import { followTables, othersToSeat, showSeating } from "./own-table.js";
import { callTable, organiserControls } from "./running.js";
import { podium, rankingTable, scoringRules, seatList, tableHead } from "./scores.js";
import { currentRound, isInPlay, isPresent, stageOf } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {EveningTable} table
 */
function tableActions(feed, table) {
  const { game, status } = table;
  const { you } = feed.view;
  if (status === "void") return [];
  if (!isInPlay(table)) return [linkButton(`#/game/${game}`, t("evening.results"), null, "quiet")];
  const isOwn = you.table === game;
  return [
    !isOwn && linkButton(`#/game/${game}`, t("club.game.watch"), null, "quiet"),
    (you.is_organiser || (isOwn && othersToSeat(feed.view, table).length > 0)) &&
      button(t("evening.seating"), () => showSeating(feed, table), {
        kind: "quiet",
        "data-key": `seat-${game}`,
      }),
    you.is_organiser &&
      button(t("club.stop"), () => callTable(feed, table), {
        kind: "quiet danger",
        "data-key": `call-${game}`,
      }),
  ];
}

/**
 * @param {ClubFeed} feed
 * @param {EveningRound} round
 */
function tablesOf(feed, { tables, is_final }) {
  const { member } = feed.view.you;
  const items = tables.map((table) =>
    h(
      "li",
      {
        class: member && table.seats.some((seat) => seat.member === member) && "own",
        "data-game": table.game,
      },
      tableHead(table),
      seatList(table, is_final),
      h("div", { class: "row game-actions" }, tableActions(feed, table)),
    ),
  );
  return h("ul", { class: "evening-tables plain-list" }, items);
}

/**
 * Each earlier round keeps its own element, and so stays open while the evening goes on.
 * @param {ClubFeed} feed
 * @param {() => Evening} evening
 */
function earlierRounds(feed, evening) {
  const node = card("", h("h2", {}, t("evening.earlier")));
  feed.watch(() => {
    const { rounds, is_over } = evening();
    const earlier = is_over ? rounds : rounds.slice(0, -1);
    node.hidden = !earlier.length;
    for (const { number, is_final } of earlier.slice(node.childElementCount - 1)) {
      const tables = live(feed, h("div"), () => tablesOf(feed, evening().rounds[number - 1]));
      node.append(h("details", { class: "club-key" }, h("summary", {}, roundName(number, is_final)), tables));
    }
  });
  return node;
}

/** @param {ClubFeed} feed */
async function leave(feed) {
  const words = {
    title: t("evening.leave.title"),
    warning: t("evening.leave.warning"),
    action: t("evening.leave"),
  };
  const { member } = feed.view.you;
  if (member && (await confirmed(words))) await setPresence(feed, member, false);
}

/**
 * @param {ClubFeed} feed
 * @param {number} number
 * @returns {Promise<() => Evening>}
 */
async function followEvening(feed, number) {
  let known = feed.view.evening;
  if (known?.number !== number) return feed.follow(`evenings/${number}`);
  feed.watch(() => feed.view.evening?.number === number && (known = feed.view.evening));
  return () => /** @type {Evening} */ (known);
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed, catalog, detail) {
  const latest = feed.view.evening?.number;
  const number = detail ? Number(detail) : latest;
  // When another evening begins, the address is read afresh: with no number, it now means that one.
  feed.watch(() => feed.view.evening?.number !== latest && dispatchEvent(new Event("hashchange")));
  if (!number || !feed.view.evenings.some((each) => each.number === number)) {
    const missing = unless(feed, () => t("evening.missing"), h("div"));
    return showUnderClub(root, feed, "", h("h1", {}, t("evening.title")), missing);
  }
  const evening = await followEvening(feed, number);
  const head = live(feed, h("div", { class: "club-head" }), () => [
    h("h1", {}, t("evening.title")),
    h("p", {}, facts([stageOf(evening()), rulesName(evening().rules), dayOf(evening().at)])),
  ]);
  const first = h(
    "div",
    { class: "stack" },
    requestsCard(feed),
    evening().is_over ? null : joinCards(feed, catalog),
    live(feed, card("evening-end"), () => podium(evening())),
    live(feed, card("evening-card"), () => !evening().is_over && ownPart(feed, evening())),
    live(
      feed,
      card("controls"),
      ({ you }) => you.is_organiser && !evening().is_over && organiserControls(feed, catalog, evening()),
    ),
    !evening().is_over && admissionCard(feed),
    live(feed, card("round"), () => {
      const round = currentRound(evening());
      return (
        !evening().is_over && [h("h2", {}, roundName(round.number, round.is_final)), tablesOf(feed, round)]
      );
    }),
  );
  const second = h(
    "div",
    { class: "stack" },
    card(
      "evening-ranking",
      h("h2", {}, t("evening.ranking")),
      live(feed, h("div"), () => rankingTable(feed, evening().standings, false)),
      h(
        "details",
        { class: "club-key" },
        h("summary", {}, t("evening.rules")),
        h("div", { class: "stack tight" }, scoringRules(evening())),
      ),
    ),
    earlierRounds(feed, evening),
  );
  const foot = live(feed, h("div", { class: "row club-foot" }), (club) => [
    latest === number &&
      (evening().is_over || !club.you.is_organiser) &&
      linkButton(feed.address("projector"), t("evening.projector"), "screen", "quiet"),
    !evening().is_over &&
      isPresent(evening(), club.you.member) &&
      button(t("evening.leave"), () => leave(feed), { kind: "quiet danger", "data-key": "leave" }),
  ]);
  showUnderClub(root, feed, "wide", head, h("div", { class: "columns" }, first, second), foot);
  followTables(feed);
}
