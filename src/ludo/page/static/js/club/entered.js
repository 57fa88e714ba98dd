// Results from real boards: who entered one, and the sheet for a game outside a tournament.

import { fill, h, refill } from "../dom.js";
import { ordinal } from "../format.js";
import { randomHex } from "../saved.js";
import { button, select, toggle } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { byName } from "./feed.js";
import { form } from "./forms.js";
import { openSheet } from "./parts.js";
import { facts, momentOf } from "./words.js";

/** @import { ClubFeed } from "./feed.js" */
/** @typedef {{members: string[], place: number}} Row its members are ids, GUEST, or empty for nobody */

const GUEST = "guest";
const USUAL_PLAYERS = 4;
const MOST_PLAYERS = 6;

/** @param {ClubSignature} signature */
export const correctedBy = ({ name, at }) =>
  facts([
    name === null ? t("club.entered.corrected_by_organiser") : t("club.entered.corrected_by", { name }),
    momentOf(at),
  ]);

/** @param {ClubSignature} signature */
const withdrawnBy = ({ name, at }) =>
  facts([
    name === null ? t("club.entered.withdrawn_by_organiser") : t("club.entered.withdrawn_by", { name }),
    momentOf(at),
  ]);

/** @param {ClubEntered} entered */
export const signatures = ({ first: { name }, last, is_withdrawn }) => [
  h("small", {}, name === null ? t("club.entered.by_organiser") : t("club.entered.by", { name })),
  last && h("small", {}, is_withdrawn ? withdrawnBy(last) : correctedBy(last)),
];

/**
 * @param {number} count
 * @returns {[string, string][]}
 */
export const placeOptions = (count) =>
  Array.from({ length: count }, (_, at) => [`${at + 1}`, ordinal(at + 1)]);

/**
 * @param {ClubFeed} feed
 * @param {string} game
 * @param {ClubEntered | null | undefined} entered as it was when the sheet opened
 * @param {HTMLDialogElement} dialog
 */
export function withdrawButton(feed, game, entered, dialog) {
  if (!entered || entered.is_withdrawn) return null;
  const label = t("club.entered.withdraw");
  const withdraw = async () => {
    if (!(await confirmed({ title: label, warning: t("club.entered.withdraw_warning"), action: label })))
      return;
    await feed.send(`results/${game}/withdraw`, { json: { revision: entered.revision } });
    dialog.close();
  };
  return button(label, withdraw, { kind: "quiet danger" });
}

/**
 * @param {number} size of a side
 * @param {string[]} players in their order
 * @returns {Row[]}
 */
const rowsOf = (size, players = []) =>
  Array.from({ length: Math.ceil(Math.max(USUAL_PLAYERS, players.length) / size) }, (_, row) => ({
    members: Array.from({ length: size }, (_, at) => players[row * size + at] ?? ""),
    place: row + 1,
  }));

/**
 * Someone who has left the club since is still offered, under the name that the game has for them.
 * @param {ClubGame} game
 * @returns {Row[]}
 */
const enteredRows = ({ seats }) =>
  [...new Set(seats.map(({ side }) => side))]
    .map((side) => seats.filter((seat) => seat.side === side))
    .map((own) => ({ members: own.map((seat) => seat.person ?? GUEST), place: own[0].place ?? 1 }))
    .sort((a, b) => a.place - b.place);

/**
 * Enter a game's result, or correct that of `game`.
 * @param {ClubFeed} feed
 * @param {ClubGame} [game]
 */
export function showGameResult(feed, game) {
  const { dialog, body } = openSheet(game ? t("club.entered.correct") : t("club.entered.enter"));
  const key = randomHex();
  let rows = game ? enteredRows(game) : rowsOf(1);
  const names = new Map(byName(feed.view.standings).map(({ member, name }) => [member, name]));
  for (const { person, name } of game?.seats ?? []) if (person && name) names.set(person, name);
  /** @type {[string, string][]} */
  const people = [["", t("evening.plan.nobody")], ...names, [GUEST, t("club.play.guest")]];
  const list = h("div", { class: "stack tight" });

  /** @type {(row: Row, index: number) => HTMLElement} */
  function rowNode(row, index) {
    const choosers = row.members.map((chosen, at) => {
      const number = index * row.members.length + at + 1;
      const props = { "aria-label": t("club.entered.player", { number }), "data-key": `player-${number}` };
      return select(people, chosen, (value) => (row.members[at] = value), props);
    });
    const place = select(placeOptions(rows.length), `${row.place}`, (value) => (row.place = Number(value)), {
      "aria-label": t("club.entered.place"),
    });
    return h("li", {}, h("div", { class: "stack tight" }, choosers), place);
  }

  function render() {
    const size = rows[0].members.length;
    const more = () => {
      rows.push({ members: Array(size).fill(""), place: rows.length + 1 });
      render();
      /** @type {HTMLElement | null} */ (list.querySelector("li:last-child select"))?.focus();
    };
    refill(
      list,
      h("ul", { class: "club-places plain-list" }, rows.map(rowNode)),
      rows.length * size < MOST_PLAYERS && button(t("club.entered.more"), more, { kind: "quiet" }),
    );
  }

  /** @param {boolean} inTeams */
  function setTeams(inTeams) {
    rows = rowsOf(inTeams ? 2 : 1, rows.flatMap(({ members }) => members).filter(Boolean));
    render();
  }

  async function save() {
    const sides = rows
      .map(({ members, place }) => ({
        members: members.filter(Boolean).map((each) => (each === GUEST ? null : each)),
        place,
      }))
      .filter(({ members }) => members.length);
    if (game) await feed.send(`results/${game.id}`, { json: { sides, revision: game.entered?.revision } });
    else await feed.send("results", { json: { sides, key } });
    dialog.close();
    toast(t("club.entered.saved"));
  }

  render();
  const teams = toggle({ label: t("club.entered.teams"), help: "" }, rows[0].members.length > 1, setTeams);
  fill(
    body,
    h("p", {}, t("club.entered.help")),
    form([teams, list], t("club.rename.save"), save),
    game?.id && withdrawButton(feed, game.id, game.entered, dialog),
  );
}
