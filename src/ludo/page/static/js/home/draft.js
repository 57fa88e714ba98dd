// The game that is being set up. It is remembered, so that Play repeats the last table.

import { hasCode, isOnDevice, request } from "../api.js";
import { COLORS } from "../board/layout.js";
import { saveGame } from "../saved.js";
import { recall, recallFields, remember } from "../storage.js";
import { withWording } from "../wording.js";

/**
 * @typedef {object} Draft
 * @property {Record<Color, string>} seats "human", "open", "none" or a `botSeat`
 * @property {ByColor<string>} benched who had each seat that a smaller number of players emptied
 * @property {ByColor<string>} names
 * @property {string} board as the switch spells it, so "cross" however many arms it has
 * @property {string} preset on the cross. Each other board has one of its own name.
 * @property {Switches} changes the house rules that were chosen, which outlast a change of preset or board
 * @property {boolean} ownDice
 */

const BOT_PREFIX = "bot:";

/** A seat as the server spells it for this bot. @param {string} name */
export const botSeat = (name) => BOT_PREFIX + name;

/** @param {string} seat */
export const isBotSeat = (seat) => seat.startsWith(BOT_PREFIX);

/** @param {string} seat */
export const botOf = (seat) => seat.slice(BOT_PREFIX.length);

const USUAL_BOT = botSeat("medium");

/** @type {Record<string, string>} who takes the other seats in each way to play */
const MODES = { bots: USUAL_BOT, together: "human", online: "open" };

/** Up to four seats are filled in this order, so that two players sit opposite. */
const SEATING = [0, 2, 1, 3];
const FOUR = COLORS.slice(0, SEATING.length);

/** @param {Catalog} catalog */
export const crossPresets = ({ presets }) =>
  Object.keys(presets).filter((name) => presets[name].board === "cross");

/** @param {object} value */
const isTextByKey = (value) =>
  Object.getPrototypeOf(value) === Object.prototype &&
  Object.values(value).every((item) => typeof item === "string");

/**
 * @param {Catalog} catalog
 * @param {string} key under which it was remembered
 * @returns {Draft}
 */
export function loadDraft(catalog, key = "draft") {
  /** @type {Draft} */
  const fresh = {
    seats: {
      red: "human",
      green: USUAL_BOT,
      yellow: USUAL_BOT,
      blue: USUAL_BOT,
      orange: "none",
      purple: "none",
    },
    benched: {},
    names: {},
    board: "cross",
    preset: "classic",
    changes: {},
    ownDice: false,
  };
  const kinds = ["human", "none", ...catalog.bots.map(botSeat), ...(isOnDevice ? [] : ["open"])];
  const draft = recallFields(key, fresh, {
    seats: (seats) => isTextByKey(seats) && COLORS.every((color) => kinds.includes(seats[color] ?? "none")),
    benched: (seats) =>
      isTextByKey(seats) && Object.values(seats).every((kind) => kind !== "none" && kinds.includes(kind)),
    names: isTextByKey,
    board: (board) => catalog.switches.board.includes(board),
    preset: (preset) => crossPresets(catalog).includes(preset),
    changes: (changes) =>
      isTextByKey(changes) &&
      Object.entries(changes).every(
        ([name, value]) => Object.hasOwn(catalog.switches, name) && catalog.switches[name].includes(value),
      ),
  });
  // Drafts were stored with four seats before there were six.
  for (const color of COLORS) draft.seats[color] ??= "none";
  return draft;
}

/** @param {Pick<Draft, "seats">} draft */
export const seated = ({ seats }) => COLORS.filter((color) => seats[color] && seats[color] !== "none");

/** The colours of the board in use, seated or not. @param {Draft} draft */
export const colorsAt = (draft) => (seated(draft).every((color) => FOUR.includes(color)) ? FOUR : COLORS);

/** @param {Draft} draft */
export const boardNameOf = (draft) => (colorsAt(draft) === FOUR ? draft.board : "six_arms");

/** @param {Draft} draft */
export const presetOf = ({ board, preset }) => (board === "cross" ? preset : board);

/** @param {Pick<Draft, "seats">} draft */
export function modeOf({ seats }) {
  const kinds = Object.values(seats);
  if (kinds.includes("open")) return "online";
  return kinds.filter((kind) => kind === "human").length > 1 ? "together" : "bots";
}

/** @param {Draft} draft */
const firstPerson = ({ seats }) => COLORS.find((color) => seats[color] === "human");

/**
 * The colours that `count` players may take, in the order in which they are filled.
 * @param {Draft} draft
 * @param {number} count
 */
function seatingOrder(draft, count) {
  const own = firstPerson(draft) ?? COLORS[0];
  const from = Math.max(FOUR.indexOf(own), 0);
  const four = SEATING.map((offset) => FOUR[(from + offset) % FOUR.length]);
  return count <= FOUR.length ? four : [...new Set([own, ...four, ...COLORS])];
}

/** The first person keeps their neighbours when their seat is one that four arms lack. @param {Draft} draft */
function rotateOntoFour(draft) {
  const own = firstPerson(draft);
  if (own && !FOUR.includes(own)) rotateSeats(draft, own, COLORS[0]);
}

/**
 * Seat `count` players for a way to play, keeping the first person's colour and any bot chosen.
 * @param {Draft} draft
 * @param {string} mode
 * @param {number} count
 */
export function reseat(draft, mode, count) {
  const other = (mode === "bots" && Object.values(draft.seats).find(isBotSeat)) || MODES[mode];
  if (count <= FOUR.length) rotateOntoFour(draft);
  const [own, ...others] = seatingOrder(draft, count).slice(0, count);
  for (const color of COLORS) draft.seats[color] = others.includes(color) ? other : "none";
  draft.seats[own] = "human";
  draft.benched = {};
}

/**
 * Change the number of players, and no more than that. Bots leave before people do, and whoever left comes
 * back first.
 * @param {Draft} draft
 * @param {number} count
 */
export function setCount(draft, count) {
  if (count <= FOUR.length) rotateOntoFour(draft);
  const { seats, benched, names } = draft;
  const order = seatingOrder(draft, count);
  const taken = [...new Set([...order, ...COLORS])].filter((color) => seats[color] !== "none");
  taken.sort((a, b) => Number(isBotSeat(seats[a])) - Number(isBotSeat(seats[b])));
  for (const color of taken.slice(count)) [benched[color], seats[color]] = [seats[color], "none"];
  const free = order.filter((color) => seats[color] === "none");
  for (const from of taken.slice(0, count).filter((color) => !order.includes(color))) {
    const [to] = free.splice(0, 1);
    [seats[to], seats[from]] = [seats[from], "none"];
    [names[to], names[from]] = [names[from] ?? "", names[to] ?? ""];
    if (benched[to]) benched[from] = benched[to];
    delete benched[to];
  }
  free.sort((a, b) => Number(b in benched) - Number(a in benched));
  fillSeats(draft, free.slice(0, Math.max(count - taken.length, 0)));
}

/**
 * An empty seat goes to whoever had it, or else to a bot like those at the table, if there are any.
 * @param {Draft} draft
 * @param {Color[]} colors
 */
function fillSeats(draft, colors) {
  const newcomer = Object.values(draft.seats).find(isBotSeat) ?? MODES[modeOf(draft)];
  for (const color of colors.filter((each) => draft.seats[each] === "none")) {
    draft.seats[color] = draft.benched[color] ?? newcomer;
    delete draft.benched[color];
  }
}

/**
 * @param {Draft} draft
 * @param {string} name of a board as it is drawn. Six arms seat six, and any other board at most four.
 */
export function setBoard(draft, name) {
  const hasSixArms = name === "six_arms";
  draft.board = hasSixArms ? "cross" : name;
  if (hasSixArms) fillSeats(draft, COLORS);
  else if (colorsAt(draft) !== FOUR) setCount(draft, Math.min(seated(draft).length, FOUR.length));
}

/**
 * Rotate the seats, so that whoever has one colour gets another and everyone keeps their neighbours.
 * @param {Draft} draft
 * @param {Color} from
 * @param {Color} to
 */
export function rotateSeats(draft, from, to) {
  const colors = colorsAt(draft);
  const shift = colors.indexOf(to) - colors.indexOf(from) + colors.length;
  const next = (/** @type {any} */ color) =>
    colors.includes(color) ? colors[(colors.indexOf(color) + shift) % colors.length] : color;
  const rotated = (/** @type {ByColor<string>} */ byColor) =>
    Object.fromEntries(Object.entries(byColor).map(([color, value]) => [next(color), value]));
  [draft.seats, draft.benched, draft.names] = [draft.seats, draft.benched, draft.names].map(rotated);
}

/**
 * Whether a switch can take a value, given the number of pawns. To need every pawn is spelt "all".
 * @param {string} name
 * @param {string} value
 * @param {Switches} switches
 */
export const fitsPawns = (name, value, { pawns }) =>
  name === "start_out" ? value <= pawns : name !== "pawns_to_win" || value === "all" || value < pawns;

/**
 * The values of a switch that the draft's board allows.
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {string} name
 */
export const valuesOf = ({ board }, catalog, name) =>
  name === "board" ? [board] : (catalog.boards[board].allowed[name] ?? catalog.switches[name]);

/**
 * The switches in force. A house rule that the board lacks, or that another rule refuses, is set aside, and
 * comes back when that changes. One that asks for more pawns than there are gets them all.
 * @param {Draft} draft
 * @param {Catalog} catalog
 */
export function switchesOf(draft, catalog) {
  const changes = Object.entries(draft.changes).filter(([name, value]) =>
    valuesOf(draft, catalog, name).includes(value),
  );
  const preset = catalog.presets[presetOf(draft)];
  const switches = { ...preset, ...Object.fromEntries(changes) };
  // Left over from a game of teams, it must not turn the next game into one.
  if (switches.teams === "false") switches.roll_for_partner = "false";
  for (const by of Object.keys(switches))
    for (const [name, allowed] of Object.entries(catalog.allowed_with[`${by}=${switches[by]}`] ?? {}))
      if (!allowed.includes(switches[name]))
        switches[name] = allowed.includes(preset[name]) ? preset[name] : allowed[0];
  for (const [name, all] of Object.entries({ start_out: switches.pawns, pawns_to_win: "all" }))
    if (!fitsPawns(name, switches[name], switches)) switches[name] = all;
  return switches;
}

/**
 * The switches in force that differ from the preset.
 * @param {Draft} draft
 * @param {Catalog} catalog
 */
export const houseRulesOf = (draft, catalog) =>
  Object.entries(switchesOf(draft, catalog)).filter(
    ([name, value]) => value !== catalog.presets[presetOf(draft)][name],
  );

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 */
export const rulesOf = (draft, catalog) =>
  [presetOf(draft), ...houseRulesOf(draft, catalog).map((rule) => rule.join("="))].join(",");

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {string} name
 * @param {string} value
 */
export function setSwitch(draft, catalog, name, value) {
  if (catalog.presets[presetOf(draft)][name] === value) delete draft.changes[name];
  else draft.changes[name] = value;
  if (name === "teams" && value === "true") fillSeats(draft, colorsAt(draft));
  if (name === "roll_for_partner" && value === "true") setSwitch(draft, catalog, "teams", "true");
}

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {string} preset
 */
export function setPreset(draft, catalog, preset) {
  draft.preset = preset;
  if (catalog.presets[preset].teams === "true") setSwitch(draft, catalog, "teams", "true");
}

/**
 * Choose a preset of any board. The cross keeps as many arms as its players need.
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {string} preset
 */
export function setGame(draft, catalog, preset) {
  const { board } = catalog.presets[preset];
  if (board !== "cross") return setBoard(draft, board);
  draft.board = board;
  setPreset(draft, catalog, preset);
}

/** @param {Draft} draft */
export const saveDraft = (draft) => remember("draft", draft);

/**
 * Create something on a server that may want a key for it.
 * @template T
 * @param {(key: string) => Promise<T>} create
 * @returns {Promise<T | undefined>} nothing if the player has no key
 */
export const withCreateKey = (create) =>
  create(recall("create-key")).catch(async (error) => {
    if (!hasCode(error, "unauthorized")) throw error;
    return (await withWording(import("./create-key.js"), "key")).askForKey(create);
  });

/**
 * Create a game and go to it. It is created waiting, so that its dice hash is noted before this
 * browser adds randomness of its own.
 * @param {Pick<Draft, "seats" | "names" | "ownDice">} table
 * @param {{rules: string} | {record: string}} origin
 */
export async function createGame(table, origin) {
  const colors = seated(table);
  const people = colors.filter((color) => table.seats[color] === "human");
  const json = {
    ...origin,
    seats: Object.fromEntries(colors.map((color) => [color, table.seats[color]])),
    names: Object.fromEntries(people.map((color) => [color, table.names[color] || null])),
    own_dice: table.ownDice && modeOf(table) !== "online",
    start: false,
  };
  const from = location.hash;
  const created = await withCreateKey((createKey) => request("games", { json, createKey }));
  if (!created) return;
  const { id, token, dice_hash } = created;
  saveGame(id, { token, hash: dice_hash });
  // The wait can be a whole download, in which the player may have gone elsewhere.
  if (location.hash === from) location.hash = `#/game/${id}`;
}
