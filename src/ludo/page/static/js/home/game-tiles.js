// The games on offer, each with its picture, what is different about it, and how long it takes.

import { pawnSprite } from "../board/sprites.js";
import { glyph, STAR } from "../board/surface.js";
import { thumbnail } from "../board/thumbnail.js";
import { h, svg } from "../dom.js";
import { dieFace } from "../ui/die.js";
import { t } from "../wording.js";
import { boardNameOf, houseRulesOf, isBotSeat, presetOf, seated } from "./draft.js";
import { ROLLS } from "./rolls.js";

/** @import { Draft } from "./draft.js" */

// docs/playing.md says where these come from.
const SECONDS_TO_SHOW_A_ROLL = 0.75;
const SECONDS_TO_PLAY_A_ROLL = 2;

const BOLT = "M3-11-7 2h6l-2 9L7-2H1z";
const GLOBE = "M-9 0a9 9 0 1 0 18 0A9 9 0 1 0-9 0H9M0-9c-5.5 5-5.5 13 0 18 5.5-5 5.5-13 0-18";
const PADLOCK = "M-8-2H8v12H-8zM-6-2v-3a6 6 0 0 1 12 0v3H3v-3a3 3 0 0 0-6 0v3z";

/** @type {(color: Color, x: number) => SVGElement} */
const pawn = (color, x) => pawnSprite(color, { x: x - 8, y: -1, width: 16, height: 22 });
/** @type {(d: string, kind: string) => SVGElement[]} */
const sticker = (d, kind) => ["rim", kind].map((each) => glyph(d, [12, 11], `sticker ${each}`, 0.95));
/** @type {(face: number, place: string) => SVGElement} */
function die(face, place) {
  return svg("g", { class: "die-face", transform: `${place} scale(0.72)` }, [...dieFace(face).children]);
}

/** What stands in front of a preset's board. @type {Record<string, () => SVGElement[]>} */
const SIGNS = {
  classic: () => [pawn("red", 6), pawn("red", 15)],
  stars: () => sticker(STAR, "gold"),
  quick: () => sticker(BOLT, "gold"),
  teams: () => [pawn("red", 5), pawn("yellow", 16)],
  danish: () => sticker(GLOBE, "sea"),
  nigerian: () => [die(6, "translate(-13 6) rotate(-10)"), die(3, "translate(7 1) rotate(12)")],
  master: () => sticker(PADLOCK, "gold"),
};

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 */
function picture(draft, catalog) {
  const preset = presetOf(draft);
  const { pawns, start_out, safe_squares } = catalog.presets[preset];
  const board = thumbnail(boardNameOf(draft), catalog, {
    waiting: Number(pawns) - Number(start_out),
    marks: () => (safe_squares === "stars" ? [glyph(STAR, [-15.5, 2.6], "sticker gold", 0.3)] : []),
  });
  board.append(svg("g", {}, SIGNS[preset]?.()));
  return board;
}

/** Unknown for a number of players that cannot play the game. @param {Draft} draft */
function minutesOf(draft) {
  const colors = seated(draft);
  const rolls = ROLLS[presetOf(draft)]?.[colors.length];
  if (!rolls) return null;
  const people = colors.filter((color) => !isBotSeat(draft.seats[color])).length / colors.length;
  const minutes = (rolls * (SECONDS_TO_SHOW_A_ROLL + people * SECONDS_TO_PLAY_A_ROLL)) / 60;
  return minutes < 10 ? Math.ceil(minutes) : 5 * Math.round(minutes / 5);
}

/**
 * @param {Draft} draft as it would be with this game chosen
 * @param {Catalog} catalog
 * @param {boolean} isChosen
 * @param {() => unknown} onchange
 */
function tile(draft, catalog, isChosen, onchange) {
  const preset = presetOf(draft);
  const id = `game-${preset}`;
  // Passing makes no description untrue, and no game much longer.
  const isChanged = houseRulesOf(draft, catalog).some(([name]) => name !== "may_pass");
  const minutes = !isChanged && minutesOf(draft);
  const line = isChanged && isChosen ? t(`common.preset.${preset}.changed`) : t(`home.preset.${preset}.help`);
  return h(
    "label",
    { class: "game" },
    h("input", {
      type: "radio",
      name: "game",
      value: preset,
      checked: isChosen,
      "data-key": id,
      "aria-labelledby": `${id}-name`,
      "aria-describedby": `${id}-line ${id}-length`,
      onchange,
    }),
    picture(draft, catalog),
    h(
      "span",
      { class: "game-title" },
      h("b", { id: `${id}-name` }, t(`home.preset.${preset}.label`)),
      h("small", { id: `${id}-length`, class: "game-length" }, minutes ? t("home.minutes", { minutes }) : ""),
    ),
    h("small", { id: `${id}-line`, class: "game-line" }, line),
  );
}

/**
 * @param {Draft[]} drafts one for each game
 * @param {Catalog} catalog
 * @param {string} chosen a preset
 * @param {(draft: Draft) => unknown} onChoice
 */
export function gameTiles(drafts, catalog, chosen, onChoice) {
  const tiles = drafts.map((draft) =>
    tile(draft, catalog, presetOf(draft) === chosen, () => onChoice(draft)),
  );
  return h(
    "fieldset",
    { class: "game-choice" },
    h("legend", { class: "unseen" }, t("home.games")),
    h("div", { class: "game-tiles" }, tiles),
  );
}
