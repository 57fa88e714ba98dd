// This device's wins and losses against each level of bot. They outlast the games that they came from.

import { fill, h } from "../dom.js";
import { botName, colorsOf } from "../players.js";
import { keys, recall, remember } from "../storage.js";
import { formatNumber, t } from "../wording.js";

/** @typedef {{level: string, won: boolean}} Outcome */

/** One key for each game, so that no game counts twice, however many tabs see it end. */
const PREFIX = "outcome.";

/**
 * How a game of one person against bots came out, against the strongest of them.
 * @param {Summary} game
 * @param {Catalog} catalog
 * @returns {Outcome | null}
 */
function outcomeOf({ room, board, your_colors: [you, ...others] }, catalog) {
  // A game that goes on from a record began elsewhere, and may have been counted there.
  if (!you || others.length || room.is_room || (room.dice.retired[0] ?? room.dice).first > 1) return null;
  const bots = colorsOf(room.seats).filter((color) => color !== you);
  if (bots.some((color) => room.seats[color]?.kind !== "bot")) return null;
  const hasResigned = board.resigned.includes(you);
  if (!hasResigned && !board.winners.length) return null;
  const { colors } = catalog.boards[room.board_name];
  const partner = room.switches.teams === "true" && colors.at(colors.indexOf(you) - colors.length / 2);
  const levels = bots.filter((color) => color !== partner).map((color) => room.seats[color]?.bot ?? "");
  levels.sort((a, b) => catalog.bots.indexOf(b) - catalog.bots.indexOf(a));
  return { level: levels[0], won: !hasResigned && board.winners.includes(you) };
}

/**
 * A game whose end was undone, and which ended again, counts as it ended last.
 * @param {Summary[]} games
 * @param {Catalog} catalog
 */
export function countGames(games, catalog) {
  for (const game of games) {
    const outcome = outcomeOf(game, catalog);
    if (outcome) remember(PREFIX + game.id, outcome);
  }
}

/** @param {string} id */
export const isCounted = (id) => Boolean(recall(PREFIX + id));

/**
 * @param {HTMLElement} section
 * @param {Catalog} catalog
 */
export function showBotRecord(section, catalog) {
  /** @type {Outcome[]} */
  const outcomes = keys()
    .flatMap((key) => (key.startsWith(PREFIX) ? [recall(key)] : []))
    .filter((outcome) => typeof outcome?.level === "string" && typeof outcome.won === "boolean");
  const levels = new Set([...catalog.bots, ...outcomes.map(({ level }) => level)]);
  const rows = [...levels].map((level) => {
    const games = outcomes.filter((outcome) => outcome.level === level);
    const wins = games.filter(({ won }) => won).length;
    const cells = [wins, games.length - wins].map((count) => h("td", {}, formatNumber(count)));
    return games.length > 0 && h("tr", {}, h("th", { scope: "row" }, botName(level)), cells);
  });
  const heads = [t("saved.record.wins"), t("saved.record.losses")].map((word) =>
    h("th", { scope: "col" }, word),
  );
  const title = h("th", { scope: "col" }, h("h2", {}, t("saved.record.title")));
  section.hidden = !outcomes.length;
  fill(section, h("table", {}, h("thead", {}, h("tr", {}, title, heads)), h("tbody", {}, rows)));
}
