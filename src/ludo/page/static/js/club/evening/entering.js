// The organiser's sheets for a table's result from a real board, and for correcting a member's points.

import { fill, h } from "../../dom.js";
import { allOf } from "../../format.js";
import { button, nameInput, select } from "../../ui/controls.js";
import { emblem } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { t } from "../../wording.js";
import { correctedBy, placeOptions, withdrawButton } from "../entered.js";
import { byName } from "../feed.js";
import { checkRow, form, labelled } from "../forms.js";
import { nameTag, openSheet } from "../parts.js";
import { facts, roundName, signedPoints } from "../words.js";
import { tableSeatName } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

const ABSENT = "absent";
/** In half points, up to twice a win. */
const CORRECTIONS = Array.from({ length: 33 }, (_, at) => 8 - at / 2);

/**
 * A player or two partners, with the choice of their place.
 * @param {EveningSeat[]} seats
 * @param {number} count how many sides the table has
 * @param {boolean} isEntered
 */
function sideOf(seats, count, isEntered) {
  const isAbsent = isEntered && seats.every(({ is_absent }) => is_absent);
  const chosen = isAbsent ? ABSENT : `${(isEntered && seats[0].place) || ""}`;
  const label = t("evening.entering.place_of", { name: allOf(seats.map(tableSeatName)) });
  /** @type {[string, string][]} */
  const options = [["", t("club.nothing")], ...placeOptions(count), [ABSENT, t("evening.absent")]];
  return { seats, place: select(options, chosen, () => {}, { "aria-label": label }) };
}

/**
 * @param {ClubFeed} feed
 * @param {number} evening
 * @param {EveningRound} round
 * @param {EveningTable} table
 */
export function showTableResult(feed, evening, round, table) {
  const { game, entered, seats } = table;
  const title = facts([
    roundName(round.number, round.is_final),
    t("evening.table", { number: table.number }),
  ]);
  const { dialog, body } = openSheet(title);
  const teams = [...new Set(seats.map(({ side }) => side))].sort();
  const sides = teams.map((team) =>
    sideOf(
      seats.filter(({ side }) => side === team),
      teams.length,
      entered !== null,
    ),
  );
  /** Those whose partner played without them. */
  const missing = new Set(
    sides.flatMap((side) =>
      entered && side.place.value !== ABSENT ? side.seats.filter(({ is_absent }) => is_absent) : [],
    ),
  );

  /** @param {HTMLSelectElement} place */
  function giveNextPlace(place) {
    const isFree = (/** @type {string} */ value) => !sides.some((side) => side.place.value === value);
    const [next = ""] = placeOptions(sides.length).find(([value]) => isFree(value)) ?? [];
    place.value = Number(place.value) ? "" : next;
  }

  async function save() {
    /** @type {ByColor<number | null>} */
    const places = {};
    for (const { seats, place } of sides) {
      const members = seats.filter(({ member }) => member);
      const isAbsent =
        place.value === ABSENT || (members.length > 0 && members.every((each) => missing.has(each)));
      for (const seat of seats)
        places[seat.color] = isAbsent || missing.has(seat) ? null : Number(place.value) || sides.length + 1;
    }
    const given = Object.values(places).filter((place) => place !== null);
    if (given.length > 0 && given.every((place) => place > sides.length))
      throw new Error(t("evening.entering.no_winner"));
    const json = { places, revision: entered?.revision ?? 0 };
    await feed.send(`evenings/${evening}/results/${game}`, { json });
    dialog.close();
    toast(t("club.entered.saved"));
  }

  const rows = sides.map(({ seats, place }) => {
    const names = seats.map((seat) =>
      h("span", { "data-color": seat.color }, emblem(seat.color), nameTag(tableSeatName(seat))),
    );
    const props = { type: "button", class: "button", onclick: () => giveNextPlace(place) };
    return h("li", {}, h("button", props, names), place);
  });
  const absences = seats
    .filter(({ member }) => member)
    .map((seat) =>
      checkRow([nameTag(tableSeatName(seat))], missing.has(seat), (on) =>
        on ? missing.add(seat) : missing.delete(seat),
      ),
    );
  const fields = [
    h("ul", { class: "club-places plain-list" }, rows),
    sides.length < seats.length &&
      h("fieldset", { class: "checks" }, h("legend", {}, t("evening.entering.who_missed")), absences),
  ];
  fill(
    body,
    h("p", {}, t("evening.entering.help")),
    table.was_begun_on_screen && h("p", { class: "problem" }, t("evening.entering.replaces")),
    form(fields, t("club.rename.save"), save),
    withdrawButton(feed, game, entered, dialog),
  );
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {Evening} evening
 */
function showCorrecting(feed, catalog, { number, standings, corrections }) {
  const { dialog, body } = openSheet(t("evening.correct"));
  const amounts = new Set([...CORRECTIONS, ...corrections.map(({ points }) => points)]);
  /** @type {[string, string][]} */
  const options = [...amounts]
    .sort((a, b) => b - a)
    .map((each) => [`${each}`, each ? signedPoints(each) : t("evening.correct.none")]);
  const points = select(options, "0", () => {});
  const reason = nameInput(catalog, {});
  /** @param {string} chosen */
  function showEarlier(chosen) {
    const earlier = corrections.find((each) => each.member === chosen);
    [points.value, reason.value] = [`${earlier?.points ?? 0}`, earlier?.reason ?? ""];
  }
  /** @type {[string, string][]} */
  const members = byName(standings).map(({ member, name }) => [member, name]);
  const member = select([["", t("club.merge.choose")], ...members], "", showEarlier, { required: true });
  async function save() {
    const json = { member: member.value, points: Number(points.value), reason: reason.value };
    await feed.send(`evenings/${number}/corrections`, { json });
    dialog.close();
  }
  const fields = [
    labelled(t("club.member"), member),
    labelled(t("evening.correct.amount"), points),
    labelled(t("evening.correct.reason"), reason),
  ];
  fill(body, h("p", {}, t("evening.correct.help")), form(fields, t("club.rename.save"), save));
}

/** @param {Evening} evening */
export const correctionList = ({ corrections }) =>
  corrections.length > 0 &&
  h(
    "ul",
    { class: "evening-corrections plain-list" },
    corrections.map(({ name, points, reason, made }) =>
      h(
        "li",
        {},
        h("div", {}, nameTag(name), h("b", {}, signedPoints(points))),
        reason && h("small", {}, h("bdi", {}, reason)),
        h("small", {}, correctedBy(made)),
      ),
    ),
  );

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {() => Evening} evening
 */
export const correctButton = (feed, catalog, evening) =>
  button(t("evening.correct"), () => showCorrecting(feed, catalog, evening()), {
    kind: "quiet",
    "data-key": "correct-points",
  });
