// The club, the round and the date that a record names.

import { h } from "../dom.js";
import { locale, t } from "../wording.js";

/**
 * @param {Replay} replay
 * @returns {HTMLElement | null} nothing if it names none of them
 */
export function occasionOf({ club, round, date }) {
  const facts = [
    club && h("bdi", {}, club),
    round && (round === "final" ? t("replay.final") : t("replay.round", { number: Number(round) })),
    date && new Date(date).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" }),
  ].filter(Boolean);
  const parts = facts.flatMap((fact, index) => (index ? [" · ", fact] : fact));
  return parts.length ? h("p", { class: "occasion" }, parts) : null;
}
