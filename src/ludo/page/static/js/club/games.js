// A club's games: those in play, and the past ones with their replays and reviews.

import { h } from "../dom.js";
import { ordinal } from "../format.js";
import { rulesName } from "../rules/name.js";
import { savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { emblem, icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { showGameResult, signatures } from "./entered.js";
import { card, linkButton, live, nameTag, redraw, tag } from "./parts.js";
import { goToSeat } from "./seats.js";
import { facts, momentOf, roundName, seatName } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */
/** @typedef {"undos" | "hints" | "own_dice" | "continued" | "bot"} GameMark */

const FIRST_SHOWN = 5;
const MORE_SHOWN = 20;

/** @param {GameMark} mark */
const markTag = (mark) => tag(t(`club.mark.${mark}`));

/** @param {ClubGame} game */
function players({ seats, has_winner, entered, round }) {
  const order = [...seats].sort((a, b) => (a.place ?? seats.length) - (b.place ?? seats.length));
  const items = order.map((seat) =>
    h(
      "li",
      { class: seat.won && "winner", "data-color": seat.color },
      // Nobody was asked for the colours of an entered game.
      (!entered || round !== null) && emblem(seat.color),
      nameTag(entered && !seat.name ? t("club.play.guest") : seatName(seat)),
      entered && seat.is_absent && h("small", {}, t("evening.absent")),
      seat.won && [icon("trophy"), h("span", { class: "unseen" }, t("club.game.winner"))],
      seat.has_resigned && h("small", {}, t("club.game.resigned")),
      // Those who did not finish share a place, which says nothing.
      has_winner &&
        !seat.won &&
        seats.length > 2 &&
        (entered ? !seat.is_absent : seats.filter(({ place }) => place === seat.place).length === 1) &&
        h("small", {}, ordinal(seat.place ?? seats.length)),
    ),
  );
  return h("ul", { class: "club-players plain-list" }, items);
}

/** @param {ClubGame} game */
function standingOf({ status, has_started, has_winner, is_struck, counts, marks, entered }) {
  if (status !== "over")
    return tag(status === "waiting" ? t("club.game.waiting") : t("club.game.playing"), "good");
  if (entered?.is_withdrawn) return tag(t("club.entered.withdrawn"), "bad");
  if (is_struck) return tag(t("club.game.struck"), "bad");
  if (!has_started) return tag(t("club.game.never_started"), "bad");
  if (counts) return marks.length > 0 && tag(t("club.game.counts"), "good");
  return tag(has_winner ? t("club.game.not_counted") : t("club.game.no_winner"), "bad");
}

/** @param {ClubPerson} starter */
const startedBy = ({ name }) =>
  name === null ? t("club.game.started_by_organiser") : t("club.game.started_by", { name });

/**
 * @param {ClubGame} game
 * @param {import("../dom.js").Child[]} actions
 */
function row(game, actions) {
  const { at, rules, round, is_final, marks, status, is_stored, started_by, entered } = game;
  const about = facts([
    momentOf(at),
    round !== null && roundName(round, is_final),
    (!entered || round !== null) && rulesName(rules),
  ]);
  const tags = [
    standingOf(game),
    ...marks.map(markTag),
    entered ? tag(t("club.entered.mark")) : !is_stored && tag(t("club.game.deleted")),
  ];
  return h(
    "li",
    { class: status === "over" && !game.counts && "uncounted", "data-game": game.id },
    players(game),
    h("small", {}, about),
    started_by && h("small", {}, startedBy(started_by)),
    entered && signatures(entered),
    h("div", { class: "row tags" }, tags),
    h("div", { class: "row game-actions" }, actions),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {string} id
 */
export async function strike(feed, id, struck = true) {
  const words = {
    title: t("club.strike.title"),
    warning: t("club.strike.warning"),
    action: t("club.strike.action"),
  };
  if (!struck || (await confirmed(words))) await feed.send(`games/${id}/strike`, { json: { struck } });
}

/**
 * A table's result is corrected on its tournament's page.
 * @param {ClubFeed} feed
 * @param {ClubGame} game
 */
const correcting = (feed, game) =>
  game.evening === null
    ? button(t("club.entered.correct"), () => showGameResult(feed, game), {
        kind: "quiet",
        "data-key": `correct-${game.id}-${game.entered?.revision}`,
      })
    : linkButton(feed.address("evening", game.evening), t("evening.open"), null, "quiet");

/**
 * @param {ClubFeed} feed
 * @param {ClubGame} game
 */
function pastRow(feed, game) {
  const { id, is_stored, is_struck, has_started, has_winner, round } = game;
  const hasRecord = is_stored && has_started && !game.entered;
  if (!id) return row(game, []);
  if (game.entered && !is_struck) return row(game, [feed.view.you.is_organiser && correcting(feed, game)]);
  const label = is_struck ? t("club.strike.undo") : t("club.strike");
  return row(game, [
    hasRecord && linkButton(`#/replay/${id}`, t("club.game.replay"), "play", "quiet"),
    hasRecord && linkButton(`#/review/${id}`, t("club.game.review"), "chart", "quiet"),
    feed.view.you.is_organiser &&
      (has_winner || round !== null) &&
      button(label, () => strike(feed, id, !is_struck), { kind: "quiet", "data-key": `strike-${id}` }),
  ]);
}

/**
 * @param {ClubFeed} feed
 * @param {ClubGame} game
 */
function liveRow(feed, game) {
  const { id, seats, status } = game;
  if (!id) return row(game, []);
  const { member, is_organiser } = feed.view.you;
  const isSeated = member !== null && seats.some((seat) => seat.member === member);
  const hasRoom = member !== null && !isSeated && status === "waiting" && seats.some(isFree);
  const words = {
    title: t("club.stop.title"),
    warning: t("club.stop.warning"),
    action: t("club.stop.action"),
  };
  const stop = async () => (await confirmed(words)) && feed.send(`games/${id}/call`);
  const sit = (/** @type {string} */ label) =>
    button(label, () => goToSeat(feed, id), { kind: "primary", "data-key": `sit-${id}` });
  const ways = savedGame(id).token
    ? [linkButton(`#/game/${id}`, t("club.game.return"), null, "primary")]
    : [isSeated ? sit(t("club.game.sit")) : linkButton(`#/game/${id}`, t("club.game.watch"), null)];
  return row(game, [
    hasRoom && sit(t("club.game.sit_free")),
    ...ways,
    is_organiser && button(t("club.stop"), stop, { kind: "quiet", "data-key": `stop-${id}` }),
  ]);
}

/** @param {ClubSeat} seat */
const isFree = ({ member, name, bot }) => !member && !name && !bot;

/** An evening's tables are on its own page. @param {ClubFeed} feed */
export const gamesInPlay = (feed) =>
  live(feed, card("in-play"), ({ in_play }) => {
    const rows = in_play.filter(({ round }) => round === null).map((game) => liveRow(feed, game));
    return (
      rows.length > 0 && [h("h2", {}, t("club.in_play")), h("ul", { class: "club-games plain-list" }, rows)]
    );
  });

/**
 * @param {ClubFeed} feed
 * @param {() => ClubGames} latest the first of them, as they stand now
 * @param {string} [member] whose games they are
 */
export function pastGames(feed, latest, member) {
  const list = h("div", { class: "stack tight" });
  let wanted = FIRST_SHOWN;
  let asked = 0;

  // The older ones are fetched afresh too, since any of them may have been struck.
  async function render() {
    const ask = ++asked;
    let { games, before } = latest();
    while (games.length < wanted && before !== null) {
      /** @type {ClubGames} */
      const older = await feed.get(
        `games?${new URLSearchParams({ before: `${before}`, ...(member && { member }) })}`,
      );
      [games, before] = [[...games, ...older.games], older.before];
    }
    if (ask !== asked) return;
    const rows = games.slice(0, wanted).map((game) => pastRow(feed, game));
    const more = () => {
      wanted = rows.length + MORE_SHOWN;
      return render();
    };
    redraw(list, [
      rows.length
        ? h("ul", { class: "club-games plain-list" }, rows)
        : h("p", { class: "muted" }, t("club.past.none")),
      (games.length > wanted || before !== null) &&
        button(t("club.past.more"), more, { kind: "quiet", "data-key": "more" }),
    ]);
  }
  feed.watch(() => feed.connected && guarded(render)());
  return card("past", h("h2", {}, t("club.past")), list);
}
