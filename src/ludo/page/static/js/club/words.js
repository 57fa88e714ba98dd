// How a club writes its figures, dates and rounds.

import { botName, colorName } from "../players.js";
import { formatNumber, locale, t } from "../wording.js";

const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** In points, as a review has it. @param {number | null} chance */
export function luckFigure(chance) {
  if (chance === null) return t("club.nothing");
  const points = Math.round(100 * Math.abs(chance));
  if (!points) return formatNumber(0);
  return chance < 0 ? t("club.loss", { points }) : t("club.gain", { points });
}

/** @param {number | null} chance */
export const costFigure = (chance) =>
  chance === null ? t("club.nothing") : formatNumber(100 * chance, ONE_DECIMAL);

/** @param {number} points */
export const pointsFigure = (points) => formatNumber(points, { maximumFractionDigits: 2 });

/** @param {number} points */
export const signedPoints = (points) =>
  points < 0
    ? t("club.loss", { points: pointsFigure(-points) })
    : t("club.gain", { points: pointsFigure(points) });

/** @param {SeasonSummary} season */
export const seasonName = ({ name, number }) => name ?? t("club.season.numbered", { number });

/** Nothing, until the club has made use of seasons. @param {ClubView} club */
export const presentSeasonName = ({ seasons }) =>
  (seasons.length > 1 || seasons[0].name !== null) && seasonName(seasons[seasons.length - 1]);

/** @param {SeasonSummary} season */
export const seasonDays = ({ at, until }) =>
  until === null
    ? t("club.season.since", { day: dayOf(at) })
    : new Intl.DateTimeFormat(locale, { dateStyle: "medium" }).formatRange(at * 1000, until * 1000);

/** @param {number} seconds since the epoch */
export const dayOf = (seconds) =>
  new Date(seconds * 1000).toLocaleDateString(locale, { dateStyle: "medium" });

/** @param {number} seconds since the epoch */
export const momentOf = (seconds) =>
  new Date(seconds * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @type {(number: number, isFinal: boolean) => string} */
export const roundName = (number, isFinal) => (isFinal ? t("club.final") : t("club.round", { number }));

/** @param {(string | false | null | undefined)[]} items */
export const facts = (items) => items.filter(Boolean).join(" · ");

/** Why this device no longer speaks for anyone. @param {ClubYou["loss"]} loss */
export function lossSentence(loss) {
  if (loss === "returned") return t("club.shut_out.returned");
  if (loss === "left_club") return t("club.shut_out.left_club");
  if (loss === "stepped_down") return t("club.shut_out.stepped_down");
  return loss && t("club.shut_out.replaced");
}

/** @param {ClubSeat | EveningSeat} seat */
export const seatName = ({ name, member, bot, color }) =>
  name ?? (bot && !member ? botName(bot) : colorName(color));
