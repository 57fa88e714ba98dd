// The input to a verdict, in one form for a live game and for a record.

import { colorsOf, isClosed, namesIn, recordedSeats, seatNames } from "../players.js";
import { savedGame } from "../saved.js";
import { keys } from "../storage.js";
import { sightings } from "./notes.js";

/** @import { Sighting } from "./notes.js" */

/**
 * @typedef {object} Evidence
 * @property {Throw[]} rolls all of them, the opening ones first: roll 1 is `rolls[0]`
 * @property {number} opening how many are the opening's
 * @property {Proof[]} proofs
 * @property {Span[]} own the rolls that players threw themselves
 * @property {Kept[]} notes what this browser noted before play, for each part of the game that it saw
 * @property {Record<string, Sighting>} seen what it saw of this very game in play, by hash
 * @property {Record<Color, string>} names
 * @property {Color[]} bots the seats that bots have now
 * @property {TableFacts | null} table null for a record
 * @typedef {object} TableFacts
 * @property {Room["status"]} status
 * @property {string | null} hash
 * @property {string[]} hashes that one, and any that a restore has retired
 * @property {boolean} ownDice
 */

const GAME_KEY = /^game\.(.+)/;

/**
 * The notes on this game, and on any other of this browser's that has a proof here.
 * @param {Proof[]} proofs
 * @param {string | null} gameId
 * @returns {Kept[]}
 */
function notesOn(proofs, gameId) {
  const hashes = new Set(proofs.map(({ hash }) => hash));
  const taken = new Set(proofs.flatMap(({ contributions }) => contributions));
  const ids = keys().flatMap((key) => GAME_KEY.exec(key)?.[1] ?? []);
  return ids.flatMap((id) => {
    const { hash, contributions, restoredAt, rollsBefore, retired, offer } = savedGame(id);
    // An offer whose answer was lost counts if the game has it.
    const sent =
      offer && taken.has(offer.contribution) ? [...contributions, offer.contribution] : contributions;
    return [...retired, { hash, contributions: sent, restoredAt, rollsBefore }].filter(
      (note) =>
        id === gameId ||
        (note.hash ? hashes.has(note.hash) : note.contributions.some((mine) => taken.has(mine))),
    );
  });
}

/** @param {Entry[]} entries */
const throwsOf = (entries) => entries.flatMap(({ color, die }) => (die === null ? [] : [{ color, die }]));

/**
 * The rolls are those that this page showed.
 * @param {View} view
 * @returns {Evidence}
 */
export function evidenceAtTable(view) {
  const { id, room, board, opening, history } = view;
  const rolls = [...opening, ...throwsOf(history)];
  const { hash, contributions, secret, restored, own_rolls } = room.dice;
  // Until the start, a record that is to be continued has no rolls here for its proofs to cover.
  const { first, earlier } = board.position ? room.dice : { first: 1, earlier: [] };
  /** @param {number} number */
  const rollsFrom = (number) => ({ first: number, count: Math.max(0, rolls.length - number + 1) });
  const current = hash ? [{ hash, contributions, secret, restored, first, count: Infinity }] : [];
  // An undo may have gone back past a restore.
  const tables = [...room.dice.retired, ...current].map((proof) => {
    const span = rollsFrom(Math.min(proof.first, rolls.length + 1));
    return { ...proof, first: span.first, count: Math.min(proof.count, span.count) };
  });
  const proofs = [...earlier, ...tables];
  const allThrown = room.own_dice && !hash;
  return {
    rolls,
    opening: opening.length,
    proofs,
    own: allThrown ? [...own_rolls, rollsFrom(Math.max(first, opening.length + 1))] : own_rolls,
    notes: notesOn(proofs, id),
    seen: sightings(id),
    names: namesIn(view),
    bots: colorsOf(room.seats).filter((color) => room.seats[color]?.bot),
    table: {
      status: isClosed(room) ? "over" : room.status,
      hash,
      hashes: tables.map((proof) => proof.hash),
      ownDice: room.own_dice,
    },
  };
}

/**
 * @param {Replay} replay
 * @param {string | null} gameId if it is a game of this server's
 * @returns {Evidence}
 */
export function evidenceInRecord(replay, gameId = null, names = seatNames(recordedSeats(replay))) {
  const { opening, steps, proofs, own_rolls } = replay;
  return {
    rolls: [...opening, ...throwsOf(steps)],
    opening: opening.length,
    proofs,
    own: own_rolls,
    notes: notesOn(proofs, gameId),
    seen: gameId ? sightings(gameId) : {},
    names,
    bots: colorsOf(replay.bots),
    table: null,
  };
}
