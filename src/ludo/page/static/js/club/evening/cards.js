// What an evening says to one member, and how it shows on the club's page.

import { pawnSprite } from "../../board/sprites.js";
import { h } from "../../dom.js";
import { colorInSentence } from "../../players.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../wording.js";
import { card, linkButton, live } from "../parts.js";
import { dayOf } from "../words.js";
import { goToOwnTable, ownTable } from "./own-table.js";
import { currentRound, isPresent, progressOf, runningEvening, stageOf, winnerOf } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

/**
 * @param {ClubFeed} feed
 * @param {string} member
 * @param {boolean} present
 */
export const setPresence = (feed, member, present) =>
  feed.send("evening/presence", { json: { member, present } });

/**
 * @param {Evening} evening
 * @param {string} member who is present, and has no table to go to
 */
function waitingSentence(evening, member) {
  const hasPlayed = currentRound(evening).tables.some(({ seats }) =>
    seats.some((seat) => seat.member === member),
  );
  if (evening.next === "round")
    return hasPlayed ? t("evening.you.next_table") : t("evening.you.from_next_round");
  return evening.next === "final" ? t("evening.you.await_final") : t("evening.you.no_more");
}

/**
 * @param {ClubFeed} feed
 * @param {Evening} evening a running one
 * @returns {import("../../dom.js").Child[]}
 */
export function ownPart(feed, evening) {
  const { member, is_admitted } = feed.view.you;
  if (!member) return [];
  const table = ownTable(feed.view);
  const color = table?.seats.find((seat) => seat.member === member)?.color;
  if (table && color) {
    const words = h(
      "div",
      {},
      h("b", {}, t("evening.table", { number: table.number })),
      h("p", {}, t("evening.you.play", { color: colorInSentence(color) })),
    );
    return [
      h("div", { class: "own-table", "data-color": color }, pawnSprite(color), words),
      !evening.on_boards &&
        button(t("evening.you.go"), () => goToOwnTable(feed), { kind: "primary large", "data-key": "go" }),
    ];
  }
  if (isPresent(evening, member)) return [h("p", {}, waitingSentence(evening, member))];
  const hasLeft = evening.standings.some((each) => each.member === member);
  const mayCome = is_admitted && (evening.next === "round" || (hasLeft && evening.next === "final"));
  const come = () => setPresence(feed, member, true);
  return [
    h("p", {}, hasLeft ? t("evening.you.left") : t("evening.you.not_in")),
    mayCome &&
      button(hasLeft ? t("evening.come_back") : t("evening.come"), come, {
        kind: "primary",
        "data-key": "come",
      }),
  ];
}

/** @param {ClubFeed} feed */
export const eveningCard = (feed) =>
  live(feed, card("evening-card"), (club) => {
    const evening = runningEvening(club);
    return (
      evening && [
        h(
          "div",
          {},
          h("h2", {}, icon("trophy"), t("evening.title")),
          h("p", { class: "muted" }, stageOf(evening)),
          h("small", {}, progressOf(evening)),
        ),
        ...ownPart(feed, evening),
        linkButton(feed.address("evening"), t("evening.open"), null),
      ]
    );
  });

/**
 * @param {ClubFeed} feed
 * @param {number} [ofSeason] by default, the present one
 */
export const pastEvenings = (feed, ofSeason) =>
  live(feed, card(), ({ evenings, evening: latest, seasons }) => {
    const rows = evenings
      .filter(({ is_over, season }) => is_over && season === (ofSeason ?? seasons.length))
      .map(({ number, at }) => {
        const winner = latest?.number === number && winnerOf(latest);
        const words = h(
          "span",
          {},
          h("b", {}, t("evening.numbered", { number })),
          h("small", {}, dayOf(at)),
          winner && h("small", {}, t("evening.won_by", { name: winner.name })),
        );
        const props = {
          class: "member",
          href: feed.address("evening", number),
          "data-key": `evening-${number}`,
        };
        return h("li", {}, h("a", props, words, icon("back")));
      });
    return (
      rows.length > 0 && [h("h2", {}, t("evening.past")), h("ul", { class: "club-list plain-list" }, rows)]
    );
  });
