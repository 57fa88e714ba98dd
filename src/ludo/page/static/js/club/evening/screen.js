// An evening's page: your table, every table, the ranking and how it is reached.

import { h } from "../../dom.js";
import { rulesName } from "../../rules/name.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { t } from "../../wording.js";
import { admissionCard, requestsCard } from "../approvals.js";
import { signatures } from "../entered.js";
import { joinCards } from "../joining.js";
import { card, linkButton, live, showUnderClub, unless } from "../parts.js";
import { projectorButton } from "../projecting.js";
import { dayOf, facts, roundName } from "../words.js";
import { ownPart, setPresence } from "./cards.js";
import { correctButton, correctionList, showTableResult } from "./entering.js";
import { followTables, othersToSeat, showSeating } from "./own-table.js";
import { callTable, organiserControls } from "./running.js";
import { podium, rankingTable, scoringRules, seatList, tableHead } from "./scores.js";
import { currentRound, isInPlay, isPresent, stageOf } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {EveningTable} table
 */
function onScreenActions(feed, table) {
  const { game, status, entered } = table;
  const { you } = feed.view;
  if (status === "void" || entered) return [];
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
 * @param {Evening} evening
 * @param {EveningRound} round
 * @param {EveningTable} table
 */
function resultButton(feed, { number, on_boards }, round, table) {
  const { game, entered, status, was_begun_on_screen } = table;
  const isCorrection = entered !== null && !entered.is_withdrawn;
  // `data-state` holds all that the sheet is made from, so that the button is redrawn when that changes.
  return button(
    isCorrection ? t("club.entered.correct") : t("club.entered.enter"),
    () => showTableResult(feed, number, round, table),
    {
      kind: on_boards && !isCorrection ? "enter" : "quiet",
      "data-key": `result-${game}`,
      "data-state": `${entered?.revision} ${status} ${was_begun_on_screen}`,
    },
  );
}

/**
 * @param {ClubFeed} feed
 * @param {Evening} evening
 * @param {EveningRound} round
 */
function tablesOf(feed, evening, round) {
  const { tables, is_final } = round;
  const { member, is_organiser } = feed.view.you;
  const items = tables.map((table) =>
    h(
      "li",
      {
        class: member && table.seats.some((seat) => seat.member === member) && "own",
        "data-game": table.game,
      },
      tableHead(table, evening.on_boards),
      seatList(table, is_final),
      table.entered && signatures(table.entered),
      h(
        "div",
        { class: "row game-actions" },
        !evening.on_boards && onScreenActions(feed, table),
        is_organiser && table.takes_result && resultButton(feed, evening, round, table),
      ),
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
      const tables = live(feed, h("div"), () => tablesOf(feed, evening(), evening().rounds[number - 1]));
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
export async function followEvening(feed, number) {
  let known = feed.view.evening;
  if (known?.number !== number) return feed.follow(`evenings/${number}`);
  feed.watch(() => feed.view.evening?.number === number && (known = feed.view.evening));
  return () => /** @type {Evening} */ (known);
}

/**
 * @param {HTMLElement} root
 * @param {ClubFeed} feed
 */
export function showMissing(root, feed) {
  const missing = unless(feed, () => t("evening.missing"), h("div"));
  showUnderClub(root, feed, "", h("h1", {}, t("evening.title")), missing);
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed, catalog, detail) {
  const latest = feed.view.evening?.number;
  const number = detail ? Number(detail) : latest;
  // When another evening begins, the address is read afresh: with no number, it now means that one.
  feed.watch(() => feed.view.evening?.number !== latest && dispatchEvent(new Event("hashchange")));
  if (!number || !feed.view.evenings.some((each) => each.number === number)) return showMissing(root, feed);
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
        !evening().is_over && [
          h("h2", {}, roundName(round.number, round.is_final)),
          tablesOf(feed, evening(), round),
        ]
      );
    }),
  );
  const second = h(
    "div",
    { class: "stack" },
    card(
      "evening-ranking",
      h("h2", {}, t("evening.ranking")),
      live(feed, h("div", { class: "stack tight" }), ({ you }) => [
        rankingTable(feed, evening(), evening().standings, false),
        correctionList(evening()),
        you.is_organiser && correctButton(feed, catalog, evening),
      ]),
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
    (evening().is_over || !club.you.is_organiser) &&
      linkButton(feed.address("print", number), t("evening.print.title"), "file", "quiet"),
    latest === number &&
      (club.you.is_organiser
        ? evening().is_over && projectorButton(feed, "quiet")
        : linkButton(feed.address("projector"), t("evening.projector"), "screen", "quiet")),
    !evening().is_over &&
      isPresent(evening(), club.you.member) &&
      button(t("evening.leave"), () => leave(feed), { kind: "quiet danger", "data-key": "leave" }),
  ]);
  showUnderClub(root, feed, "wide", head, h("div", { class: "columns" }, first, second), foot);
  followTables(feed);
}
