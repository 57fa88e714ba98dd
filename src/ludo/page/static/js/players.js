// Who sits where, and what to call them.

import { COLORS } from "./board/layout.js";
import { hasMessage, t } from "./wording.js";

/**
 * The colours that a map has, clockwise.
 * @param {ByColor<unknown>} byColor
 */
export const colorsOf = (byColor) => COLORS.filter((color) => color in byColor);

/** @param {Color} color */
export const colorName = (color) => t(`common.color.${color}`);

/** @param {Color} color */
export const colorInSentence = (color) => t(`common.color.${color}.in_sentence`);

/**
 * A player as the object of a sentence: by name if they have one, and otherwise by colour.
 * @param {Color} color
 * @param {ByColor<string>} names
 */
export function nameInSentence(color, names) {
  const name = names[color];
  return name && name !== colorName(color) && name !== t("common.you") ? name : colorInSentence(color);
}

/** A bot's name goes with its colour, so it lasts through reloads, rematches and replays. @param {Color} color */
const botNickname = (color) => t(`common.color.${color}.bot`);

/** A bot's level. One that the host has added goes by its own name. @param {string} bot */
export const botName = (bot) =>
  hasMessage(`common.bot.${bot}`) ? t(`common.bot.${bot}`) : t("common.bot_named", { name: bot });

/** A phone cuts a name short at about this length. */
const LETTERS_SEEN = 12;

/** A name as it is compared: without case, spaces or invisible characters. @param {string} name */
const lookOf = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]/gu, "")
    .slice(0, LETTERS_SEEN);

/**
 * The colours whose names could be taken for another player's, or for the reader.
 * @param {ByColor<string>} names
 * @param {ByColor<Seat>} seats
 */
function confusable(names, seats) {
  return colorsOf(names).filter((color) => {
    const others = COLORS.filter((other) => other !== color);
    const theirs = others.flatMap((other) => [
      names[other] ?? "",
      colorName(other),
      seats[other]?.kind === "bot" ? botNickname(other) : "",
    ]);
    return ["", t("common.you"), ...theirs].map(lookOf).includes(lookOf(names[color] ?? ""));
  });
}

/**
 * The names that were given, each with its colour in front where that is needed to tell it apart.
 * @param {ByColor<Seat>} seats
 * @returns {ByColor<string>}
 */
function distinctNames(seats) {
  const named = colorsOf(seats).filter((color) => seats[color]?.name);
  /** @type {(marked: Color[]) => ByColor<string>} */
  const namesWith = (marked) =>
    Object.fromEntries(
      named.map((color) => {
        const name = seats[color]?.name ?? "";
        return [color, marked.includes(color) ? t(`common.color.${color}.named`, { name }) : name];
      }),
    );
  const names = namesWith(confusable(namesWith([]), seats));
  // Someone may have typed what another's name has just become.
  return confusable(names, seats).length ? namesWith(named) : names;
}

/**
 * @param {ByColor<Seat>} seats
 * @param {Color | null} you spoken to as "you" when they gave no name
 * @returns {Record<Color, Subject>} for each seated colour
 */
export function seatSubjects(seats, you = null) {
  const names = distinctNames(seats);
  const subjects = colorsOf(seats).map((color) => {
    if (!names[color] && color === you) return [color, { name: t("common.you"), isYou: true }];
    const unnamed = seats[color]?.kind === "bot" ? botNickname(color) : colorName(color);
    return [color, { name: names[color] ?? unnamed, isYou: false }];
  });
  return Object.fromEntries(subjects);
}

/**
 * @param {ByColor<Seat>} seats
 * @param {Color | null} you
 * @returns {Record<Color, string>} a name for each seated colour
 */
export function seatNames(seats, you = null) {
  const subjects = seatSubjects(seats, you);
  const names = colorsOf(seats).map((color) => /** @type {string[]} */ ([color, subjects[color].name]));
  return Object.fromEntries(names);
}

/**
 * The seats of a recorded game.
 * @param {Pick<Replay, "players" | "names" | "bots">} replay
 * @returns {ByColor<Seat>}
 */
export function recordedSeats({ players, names, bots }) {
  const seats = players.map((color) => {
    const bot = bots[color] ?? null;
    return [color, { kind: bot ? "bot" : "human", name: names[color] ?? null, bot }];
  });
  return Object.fromEntries(seats);
}

/**
 * The one colour that this browser plays, if it plays just one.
 * @param {View} view
 */
export const loneColor = ({ you }) => (you.colors.length === 1 ? you.colors[0] : null);

/** @param {View} view */
export const namesIn = (view) => seatNames(view.room.seats, loneColor(view));

/** @param {View} view */
export const subjectsIn = (view) => seatSubjects(view.room.seats, loneColor(view));

/** Whether a token holds a seat or the host's rights. @param {You} you */
export const takesPart = ({ host, colors }) => host || colors.length > 0;

/** Those who have neither finished nor resigned. @param {Board} board */
export const racing = ({ pawns, places, resigned }) =>
  colorsOf(pawns).filter((color) => !places.includes(color) && !resigned.includes(color));

/** Whether a game is this screen's alone, with nobody elsewhere and no club to count it. @param {View} view */
export const isOwnTable = ({ room, you }) => you.host && !room.is_room && !room.club;

/** A room's own address leads on to its rematch. @param {{id: string, room: Room}} game */
export const resultsAddress = ({ id, room }) =>
  `#/game/${id}${room.is_room && room.rematch ? "/results" : ""}`;

/** @param {Room} room */
export const isClosed = (room) => room.status === "over" || room.ended;

/**
 * Whether someone at this browser is to roll or move.
 * @param {View} view
 */
export const isMyTurn = ({ room, board: { turn, resigned }, you }) =>
  room.status === "playing" &&
  !room.ended &&
  turn !== null &&
  you.colors.includes(turn) &&
  !resigned.includes(turn) &&
  !room.seats[turn]?.bot;
