// The dice panel: the verdict, each player's faces against expectation, and the proof itself.

import { fill, h, loadStyles } from "../dom.js";
import { sentences } from "../format.js";
import { colorsOf } from "../players.js";
import { dieFace, FACES } from "../ui/die.js";
import { emblem } from "../ui/icons.js";
import { formatNumber, t } from "../wording.js";
import { checkDice } from "./check.js";
import { evidenceAtTable } from "./evidence.js";
import { chanceOfRun, tally } from "./odds.js";
import { proofSection } from "./proofs.js";
import { verdictCard } from "./verdict.js";

/** @import { Check } from "./check.js" */
/** @import { Evidence } from "./evidence.js" */

/** @param {number} count */
const roughly = (count) => formatNumber(count, { maximumFractionDigits: 1 });

/**
 * @param {number[]} counts
 * @param {number} expected
 */
const spokenFaces = (counts, expected) =>
  sentences([
    ...counts.map((times, index) => t("dice.face_count", { face: FACES[index], times })),
    t("dice.expected", { expected: roughly(expected) }),
  ]);

/** @param {number} chance of such a run without a six, within as many rolls */
function howOrdinary(chance) {
  if (chance >= 0.95) return t("dice.run.nearly_always");
  if (chance >= 0.25) return t("dice.run.often", { count: Math.round(chance * 10) });
  if (chance < 1e-6) return t("dice.run.hardly_ever");
  const oneIn = Math.round(1 / chance);
  const games = formatNumber(oneIn, { maximumSignificantDigits: 2 });
  if (oneIn <= 10) return t("dice.run.ordinary", { games });
  return oneIn <= 100 ? t("dice.run.unlucky", { games }) : t("dice.run.rare", { games });
}

/**
 * @param {Color} color
 * @param {number[]} counts
 * @param {number} expected of each face
 * @param {number} tallest the count that fills the chart, the same for every player
 */
function faceChart(color, counts, expected, tallest) {
  const columns = counts.map((count, index) => {
    const column = h(
      "div",
      {},
      h("span", {}, h("i")),
      dieFace(FACES[index], color),
      h("b", {}, formatNumber(count)),
    );
    column.style.setProperty("--count", String(count / tallest));
    return column;
  });
  const chart = h(
    "div",
    { class: "faces", role: "img", "aria-label": spokenFaces(counts, expected) },
    columns,
  );
  chart.style.setProperty("--expected", String(expected / tallest));
  return chart;
}

/**
 * @param {Evidence} evidence
 * @param {boolean} isOver
 */
function playerCards({ names, rolls: all, opening }, isOver) {
  const throws = all.slice(opening);
  const players = colorsOf(names).map((color) => {
    const faces = throws.filter((thrown) => thrown.color === color).map(({ die }) => die);
    return { color, rolls: faces.length, ...tally(faces) };
  });
  const tallest = Math.max(1, ...players.flatMap(({ counts }) => counts));
  return players.map(({ color, rolls, counts, longest, current }) =>
    h(
      "li",
      { "data-color": color },
      h("h4", {}, emblem(color), h("bdi", {}, names[color])),
      h("small", {}, t("dice.rolled", { count: rolls, expected: roughly(rolls / FACES.length) })),
      faceChart(color, counts, rolls / FACES.length, tallest),
      longest > 0 &&
        h(
          "p",
          { class: "drought" },
          h(
            "b",
            {},
            current === longest && !isOver
              ? t("dice.drought.ongoing", { count: longest })
              : t("dice.drought.past", { count: longest }),
          ),
          " ",
          howOrdinary(chanceOfRun(longest, rolls)),
        ),
    ),
  );
}

/**
 * @param {HTMLElement} container
 * @param {Evidence} evidence
 * @param {Check} check
 * @param {boolean} isOver
 */
export function fillDicePanel(container, evidence, check, isOver) {
  const faces = h(
    "section",
    { class: "dice-part" },
    h("h3", {}, t("dice.faces_title")),
    h("p", {}, t("dice.faces_help")),
    h("ul", { class: "dice-players plain-list" }, playerCards(evidence, isOver)),
  );
  const isPastOpening = evidence.rolls.length > evidence.opening;
  fill(container, verdictCard(check, evidence), isPastOpening && faces, proofSection(check, evidence));
}

/**
 * @param {HTMLElement} container
 * @param {View} view
 */
export async function showDicePanel(container, view) {
  await loadStyles("dice/dice");
  const evidence = evidenceAtTable(view);
  fillDicePanel(container, evidence, checkDice(evidence), view.board.phase === "over");
}
