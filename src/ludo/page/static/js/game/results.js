// The end of a game: the places, each player's figures, the dice's proof, and what to do next.

import { isOnDevice, mayCreate, request } from "../api.js";
import { pawnSprite } from "../board/sprites.js";
import { meanProgress } from "../board/steps.js";
import { checkDice } from "../dice/check.js";
import { evidenceAtTable } from "../dice/evidence.js";
import { verdictCard } from "../dice/verdict.js";
import { fill, h, loadStyles, refill } from "../dom.js";
import { ordinal } from "../format.js";
import { botName, colorsOf, isOwnTable, namesIn, racing, takesPart } from "../players.js";
import { rulesName } from "../rules/name.js";
import { mayMove } from "../settings.js";
import { avatar } from "../ui/bot-face.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { saveRecord } from "../ui/download.js";
import { emblem, icon } from "../ui/icons.js";
import { fillSentence } from "../ui/sentence.js";
import { formatNumber, t, withWording } from "../wording.js";
import { rematchControl } from "./rematch.js";
import { runningScore } from "./score.js";
import { headline, resignations } from "./status.js";
import { addressOf } from "./tools.js";

/** @import { Session } from "./session.js" */

const CONFETTI = 36;
/** @typedef {"finished" | "captures" | "captured" | "rolls" | "sixes" | "lost_moves"} ShownFigure */
/** @type {ShownFigure[]} */
const FIGURES = ["finished", "captures", "captured", "rolls", "sixes", "lost_moves"];

/**
 * Winners and placed players first; then those who have no place, by how far they came; then resigners.
 * @param {View} view
 * @param {Landmarks} landmarks
 */
function standings({ room, board: { pawns, winners, places, resigned } }, landmarks) {
  const distance = (/** @type {Color} */ color) => meanProgress(pawns[color] ?? [], landmarks);
  const everyone = colorsOf(pawns).sort((a, b) => distance(b) - distance(a));
  const ahead = [...new Set([...winners, ...places, ...everyone])].filter(
    (color) => !resigned.includes(color),
  );
  const side = room.switches.teams === "true" ? 2 : 1;
  const last = (/** @type {Color} */ color) =>
    everyone.length / side - Math.floor(resigned.indexOf(color) / side);
  return [...ahead, ...[...resigned].reverse()].map((color, index) => {
    if (resigned.includes(color)) return { color, place: last(color) };
    const placed = places.includes(color) || places.length === everyone.length - 1;
    return { color, place: winners.includes(color) ? 1 : placed ? index + 1 : null };
  });
}

/**
 * @param {View} view
 * @param {Replay} replay
 * @param {Landmarks} landmarks
 */
function figuresTable(view, { figures }, landmarks) {
  const names = namesIn(view);
  const order = standings(view, landmarks);
  const heads = order.map(({ color }) =>
    h(
      "th",
      { scope: "col", "data-color": color },
      avatar(color, view.room.seats),
      h("bdi", {}, names[color]),
    ),
  );
  /**
   * @param {string} label
   * @param {string[]} values
   */
  const row = (label, values) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      values.map((value) => h("td", {}, value)),
    );
  return h(
    "table",
    { class: "figures" },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h(
      "tbody",
      {},
      row(
        t("results.place"),
        order.map(({ place }) => (place ? ordinal(place) : t("results.no_place"))),
      ),
      FIGURES.map((key) =>
        row(
          t(`results.figure.${key}`),
          order.map(({ color }) => formatNumber(figures[color]?.[key] ?? 0)),
        ),
      ),
    ),
  );
}

/** @param {Room} room */
const summaryOf = ({ rules, undos: count }) =>
  count ? t("results.summary", { rules: rulesName(rules), count }) : rulesName(rules);

/** @param {Color[]} colors */
const confetti = (colors) =>
  Array.from({ length: CONFETTI }, (_, index) => {
    const piece = emblem(colors[index % colors.length]);
    piece.style.left = `${(100 * index) / CONFETTI}%`;
    piece.style.animationDelay = `${Math.random() * 1.2}s`;
    piece.style.animationDuration = `${1.4 + Math.random()}s`;
    return piece;
  });

/**
 * A link to the game's club, or an offer to create one from these games.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function clubOffer(session, signal) {
  const node = h("div", { class: "stack offer" });
  const keep = async () =>
    (await withWording(import("../club/from-game.js"), "club")).showClubFromGame(session);
  const offer = button(t("results.keep"), keep, { icon: "trophy" });
  const way = h("a", { class: "button" }, icon("trophy"), t("results.to_club"));
  function render() {
    const { room, you } = session.view;
    if (room.club?.round) return;
    if (room.club) way.href = addressOf(room.club);
    const mayKeep = !isOnDevice && mayCreate() && room.score.games > 0 && takesPart(you);
    refill(node, room.club && !you.club_is_deleted ? way : mayKeep && offer);
  }
  session.watch(render, signal);
  return node;
}

/**
 * Whether the rest can race for places, in a game that continues this one's record. That game would have
 * neither a room's guests nor a club's members.
 * @param {View} view
 */
function mayPlayOn(view) {
  const { room, board } = view;
  if (room.switches.roll_for_partner === "true") return false; // which refuses play_on
  const rivalsLeft = room.switches.teams === "true" ? 3 : 2;
  return isOwnTable(view) && board.phase === "over" && !room.ended && racing(board).length >= rivalsLeft;
}

/**
 * @param {Room} room
 * @param {Replay} replay
 */
function playOnButton(room, { record }) {
  const go = async () => (await withWording(import("./same-seats.js"), "home")).playOn(room, record);
  return button(t("results.play_on"), go, { icon: "people" });
}

/**
 * @param {Session} session
 * @param {Landmarks} landmarks
 */
export async function showResults(session, landmarks) {
  const { view, id } = session;
  /** @type {[Replay | null, ...unknown[]]} */
  const [replay] = await Promise.all([
    view.opening.length || view.history.length ? request(`internal/games/${id}/replay`) : null,
    loadStyles("game/results"),
    loadStyles("dice/dice"),
  ]);
  if (session.signal.aborted) return;
  const { dialog, body, signal } = openDialog(t("table.results"), "results");
  const { winners, pawns } = view.board;
  const levels = winners.flatMap((color) => {
    const seat = view.room.seats[color];
    return seat?.kind === "bot" && seat.bot ? botName(seat.bot) : [];
  });
  const outcome = h("h3");
  fillSentence(outcome, headline(view), namesIn(view));
  const podium = h(
    "div",
    { class: "podium", "data-color": winners[0] },
    winners.length > 0 && mayMove() && h("div", { class: "confetti" }, confetti(colorsOf(pawns))),
    h(
      "div",
      {},
      winners.map((color) => pawnSprite(color)),
    ),
    outcome,
    view.board.resigned.length > 0 && h("p", {}, resignations(view)),
    h("small", {}, [...new Set(levels), summaryOf(view.room)].join(" · ")),
  );
  const evidence = evidenceAtTable(view);
  const next = h(
    "div",
    { class: "next" },
    replay && [
      h("a", { class: "button", href: `#/replay/${id}` }, icon("play"), t("results.replay")),
      h("a", { class: "button", href: `#/review/${id}` }, icon("chart"), t("results.review")),
      button(t("results.download"), () => saveRecord(replay.record), { icon: "download" }),
    ],
    mayCreate() && h("a", { class: "button", href: "#/" }, icon("die"), t("common.new_game")),
  );
  const { club } = view.room;
  // A tournament's table has no rematch, and so no running score.
  const toEvening =
    club?.round && h("a", { class: "button primary large", href: addressOf(club) }, t("table.to_evening"));
  fill(
    body,
    podium,
    replay && mayCreate() && mayPlayOn(view) && playOnButton(view.room, replay),
    !toEvening && runningScore(view),
    clubOffer(session, signal),
    replay && figuresTable(view, replay, landmarks),
    verdictCard(checkDice(evidence), evidence),
  );
  dialog.append(h("div", { class: "sheet-foot" }, toEvening || rematchControl(session, signal), next));
}
