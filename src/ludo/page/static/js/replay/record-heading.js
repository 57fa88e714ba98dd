// The club, the round and the date that a record names.

import { h } from "../dom.js";
import { locale, t } from "../wording.js";

/**
 * A moment falls on the reader's own day. A bare date is that day everywhere.
 * @param {string} date as in "2026-03-29" or "2026-03-29 18:30 UTC"
 */
function dayOf(date) {
  const [day, time] = date.split(" ");
  return new Date(time ? `${day}T${time}Z` : `${day}T12:00`).toLocaleDateString(locale, {
    dateStyle: "medium",
  });
}

/**
 * @param {Replay} replay
 * @returns {HTMLElement | null} nothing if it names none of them
 */
export function recordHeading({ club, round, date }) {
  const facts = [
    club && h("bdi", {}, club),
    round && (round === "final" ? t("replay.final") : t("replay.round", { number: Number(round) })),
    date && dayOf(date),
  ].filter(Boolean);
  const parts = facts.flatMap((fact, index) => (index ? [" · ", fact] : fact));
  return parts.length ? h("p", { class: "occasion" }, parts) : null;
}
