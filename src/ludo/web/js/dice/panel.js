// The dice panel: the verdict, each player's faces against expectation, and the proof itself.

import { text } from "../../text/en/dice.js";
import { fill, h, loadStyles } from "../dom.js";
import { colorsOf, namesIn } from "../players.js";
import { dieFace, FACES } from "../ui/die.js";
import { emblem } from "../ui/icons.js";
import { checkDice, throwsIn } from "./check.js";
import { chanceOfRun, tally } from "./odds.js";
import { verdictCard } from "./verdict.js";

/**
 * @param {Color} color
 * @param {number[]} counts
 * @param {number} expected of each face
 * @param {number} tallest the count that fills the chart, the same for every player
 */
function faceChart(color, counts, expected, tallest) {
  const columns = counts.map((count, index) => {
    const column = h("div", {}, h("span", {}, h("i")), dieFace(FACES[index], color), h("b", {}, count));
    column.style.setProperty("--count", String(count / tallest));
    return column;
  });
  const chart = h(
    "div",
    { class: "faces", role: "img", "aria-label": text.faces(counts, expected) },
    columns,
  );
  chart.style.setProperty("--expected", String(expected / tallest));
  return chart;
}

/** @param {View} view */
function playerCards(view) {
  const names = namesIn(view);
  const throws = throwsIn(view);
  const players = colorsOf(view.room.seats).map((color) => {
    const faces = throws.filter((thrown) => thrown.color === color).map(({ die }) => die);
    return { color, rolls: faces.length, ...tally(faces) };
  });
  const tallest = Math.max(1, ...players.flatMap(({ counts }) => counts));
  return players.map(({ color, rolls, counts, longest, current }) =>
    h(
      "li",
      { "data-color": color },
      h("h4", {}, emblem(color), h("bdi", {}, names[color])),
      h("small", {}, text.rolled(rolls, rolls / FACES.length)),
      faceChart(color, counts, rolls / FACES.length, tallest),
      longest > 0 &&
        h(
          "p",
          { class: "drought" },
          h("b", {}, text.drought(longest, current === longest && view.board.phase !== "over")),
          " ",
          text.howOrdinary(chanceOfRun(longest, rolls)),
        ),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string | false} note
 */
const proofRow = (label, value, note = false) =>
  h("div", {}, h("dt", {}, label, note && h("span", {}, note)), h("dd", {}, h("code", {}, value)));

/**
 * @param {Room["dice"]} dice
 * @param {Kept} kept
 */
function proof({ hash, contributions, secret }, kept) {
  const words = text.proof;
  const noted = kept.hash ?? hash;
  if (!noted) return null;
  const rows = [
    hash && proofRow(words.hash, hash, hash === kept.hash && words.noted),
    noted !== hash && proofRow(words.notedHash, noted),
    ...contributions.map((value, index) =>
      proofRow(words.contribution(index + 1), value, kept.contributions.includes(value) && words.yours),
    ),
    ...kept.contributions
      .filter((mine) => !contributions.includes(mine))
      .map((mine) => proofRow(words.sentContribution, mine)),
    secret && proofRow(words.secret, secret),
    secret && proofRow(words.command, `ludo verify FILE --hash ${noted}`),
  ];
  return h(
    "section",
    { class: "dice-part" },
    h("h3", {}, words.title),
    h("p", {}, words.how),
    h("dl", { class: "proof" }, rows),
    h("p", {}, words.limits),
  );
}

/**
 * @param {HTMLElement} container
 * @param {View} view
 * @param {Kept} kept
 */
export async function showDicePanel(container, view, kept) {
  await loadStyles("dice");
  const faces = h(
    "section",
    { class: "dice-part" },
    h("h3", {}, text.facesTitle),
    h("p", {}, text.facesHelp),
    h("ul", { class: "dice-players plain-list" }, playerCards(view)),
  );
  const verdict = verdictCard(checkDice(view, kept));
  fill(container, verdict, throwsIn(view).length > 0 && faces, proof(view.room.dice, kept));
}
