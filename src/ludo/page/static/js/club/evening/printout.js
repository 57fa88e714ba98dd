// A tournament on paper: a round's draw with room to write the places, and the ranking.

import { h, loadStyles } from "../../dom.js";
import { ordinal } from "../../format.js";
import { colorName } from "../../players.js";
import { rulesName } from "../../rules/name.js";
import { button, select } from "../../ui/controls.js";
import { formatNumber, t } from "../../wording.js";
import { labelled } from "../forms.js";
import { csvButton, live, showUnderClub } from "../parts.js";
import { dayOf, facts, pointsFigure, roundName } from "../words.js";
import { correctionList } from "./entering.js";
import { noteOn } from "./scores.js";
import { followEvening, showMissing } from "./screen.js";
import { hasPlayed, stageOf, tableSeatName } from "./state.js";

/** @import { Child } from "../../dom.js" */

const [RANKING, EVERYTHING] = ["ranking", "everything"];

/** @type {(caption: Child, headings: string[], rows: (Child | Child[])[][]) => HTMLElement} */
const grid = (caption, headings, rows) =>
  h(
    "table",
    {},
    caption && h("caption", {}, caption),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((cells) =>
        h(
          "tr",
          {},
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );

/** @param {EveningTable} table */
function tableGrid({ number, seats, status }) {
  const teams = [...new Set(seats.map(({ side }) => side))].sort();
  const rows = [...seats]
    .sort((a, b) => a.side - b.side)
    .map((seat) => {
      const team =
        teams.length < seats.length && t("evening.print.team", { number: teams.indexOf(seat.side) + 1 });
      return [
        [h("bdi", {}, tableSeatName(seat)), h("small", {}, facts([colorName(seat.color), team]))],
        seat.place !== null && (seat.is_absent ? t("evening.absent") : ordinal(seat.place)),
      ];
    });
  const caption = facts([t("evening.table", { number }), status === "void" && t("evening.status.void")]);
  return grid(caption, [t("club.member"), t("club.entered.place")], rows);
}

/** @param {Evening} evening */
function rankingGrid(evening) {
  const rows = evening.standings.map((each) => [
    hasPlayed(each) ? formatNumber(each.rank) : t("club.nothing"),
    [h("bdi", {}, each.name), h("small", {}, noteOn(each, evening))],
    h("b", {}, pointsFigure(each.points)),
    formatNumber(each.wins),
  ]);
  return grid(
    null,
    [t("club.entered.place"), t("club.member"), t("evening.points"), t("evening.wins")],
    rows,
  );
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed, _, detail) {
  const number = Number(detail);
  if (!feed.view.evenings.some((each) => each.number === number)) return showMissing(root, feed);
  const [evening] = await Promise.all([followEvening(feed, number), loadStyles("club/evening/printout")]);
  let chosen = evening().is_over ? RANKING : `${evening().rounds.length}`;

  /** @type {(kind: string, title: string, ...content: Child[]) => HTMLElement} */
  const sheet = (kind, title, ...content) =>
    h(
      "section",
      { class: kind },
      h("h2", {}, title),
      h(
        "p",
        {},
        h("bdi", {}, feed.view.name),
        h(
          "small",
          {},
          facts([t("evening.numbered", { number }), dayOf(evening().at), rulesName(evening().rules)]),
        ),
      ),
      content,
    );
  const paper = live(feed, h("div", { class: "paper" }), () => [
    ...evening()
      .rounds.filter((round) => [`${round.number}`, EVERYTHING].includes(chosen))
      .map((round) =>
        sheet("draw", roundName(round.number, round.is_final), h("div", {}, round.tables.map(tableGrid))),
      ),
    [RANKING, EVERYTHING].includes(chosen) &&
      sheet(
        "ranking",
        facts([t("evening.ranking"), stageOf(evening())]),
        rankingGrid(evening()),
        correctionList(evening()),
      ),
  ]);

  /** @param {string} value */
  function choose(value) {
    chosen = value;
    feed.redraw();
  }
  const choice = h("div", { class: "club-form" });
  let offered = 0;
  feed.watch(() => {
    const { rounds } = evening();
    if (offered === rounds.length) return;
    offered = rounds.length;
    const options = /** @type {[string, string][]} */ ([
      ...rounds.map((round) => [`${round.number}`, roundName(round.number, round.is_final)]),
      [RANKING, t("evening.ranking")],
      [EVERYTHING, t("evening.print.everything")],
    ]);
    choice.replaceChildren(labelled(t("evening.print.what"), select(options, chosen, choose)));
  });
  const controls = h(
    "div",
    { class: "stack" },
    h("h1", {}, t("evening.print.title")),
    choice,
    button(t("evening.print"), () => print(), { kind: "primary" }),
    h(
      "div",
      { class: "row club-foot" },
      csvButton(feed, t("evening.csv.draw"), `evenings/${number}/draw.csv`, `tournament-${number}-draw.csv`),
      csvButton(
        feed,
        t("evening.csv.ranking"),
        `evenings/${number}/ranking.csv`,
        `tournament-${number}-ranking.csv`,
      ),
    ),
  );
  showUnderClub(root, feed, "printout", controls, paper);
}
