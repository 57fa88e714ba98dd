// Getting to one's table, alone or with those who share the device.

import { fill, h } from "../../dom.js";
import { savedGame } from "../../saved.js";
import { emblem } from "../../ui/icons.js";
import { guarded, toast } from "../../ui/notices.js";
import { t } from "../../wording.js";
import { memberOf } from "../feed.js";
import { checkRow, form } from "../forms.js";
import { saveClub, savedClub } from "../saved.js";
import { nameTag, openSheet } from "../parts.js";
import { goToSeat } from "../seats.js";
import { currentRound, isPresent } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */

/** The viewer's unfinished table, unless they have left. @param {ClubView} club */
export const ownTable = ({ evening, you }) =>
  evening && isPresent(evening, you.member)
    ? currentRound(evening).tables.find(({ game }) => game === you.table)
    : undefined;

/**
 * The others whose seats this device may take: the organiser's anyone's, a player's those with no device.
 * @param {ClubView} club
 * @param {EveningTable} table
 */
export const othersToSeat = (club, { seats }, anyone = club.you.is_organiser) =>
  seats.flatMap(({ member, color }) => {
    const who = memberOf(club, member);
    return who && member !== club.you.member && (anyone || !who.has_device) ? [{ ...who, color }] : [];
  });

/**
 * Ask who plays on this device, and go to the table.
 * @param {ClubFeed} feed
 * @param {EveningTable} table
 */
export function showSeating(feed, table) {
  const { body } = openSheet(t("evening.table", { number: table.number }));
  const { member: me, is_organiser } = feed.view.you;
  const own = table.seats.flatMap(({ member }) => (member && member === me ? [member] : []));
  /** @type {Set<string>} */
  const chosen = new Set();
  const rows = othersToSeat(feed.view, table).map(({ member, name, color, has_device }) =>
    checkRow(
      [emblem(color), nameTag(name), !has_device && h("small", {}, t("club.no_device"))],
      false,
      (on) => (on ? chosen.add(member) : chosen.delete(member)),
    ),
  );
  const legend = own.length ? t("evening.seating.who_else") : t("evening.seating.who");
  const fields = [
    h("fieldset", { class: "checks" }, h("legend", {}, legend), rows),
    is_organiser && !own.length && h("small", {}, t("evening.seating.nobody")),
  ];
  fill(
    body,
    form(fields, t("evening.seating.go"), () => goToSeat(feed, table.game, [...own, ...chosen])),
  );
}

/** @param {ClubFeed} feed */
export async function goToOwnTable(feed) {
  const table = ownTable(feed.view);
  if (!table) return;
  saveClub(feed.id, { table: table.game });
  if (savedGame(table.game).token) location.hash = `#/game/${table.game}`;
  else if (othersToSeat(feed.view, table, false).length) showSeating(feed, table);
  else await goToSeat(feed, table.game);
}

/**
 * Take a member to each new table, once. Not the organiser, who has the round to look after first.
 * @param {ClubFeed} feed
 * @param {string} [from] the game whose results are showing, if any
 */
export function followTables(feed, from) {
  const go = guarded(async (/** @type {EveningTable} */ { number }) => {
    await goToOwnTable(feed);
    toast(t("evening.taken_to", { number }));
  });
  feed.watch(() => {
    const table = ownTable(feed.view);
    if (feed.view.evening?.on_boards) return;
    if (!table || feed.view.you.is_organiser || [from, savedClub(feed.id).table].includes(table.game)) return;
    if (!document.hidden && !document.querySelector("dialog:not(.results)")) go(table);
  });
}
