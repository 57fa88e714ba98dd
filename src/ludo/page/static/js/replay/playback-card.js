// The card beside the board: what has just happened, the chart and scrubber, and the buttons.

import { meanProgress } from "../board/steps.js";
import { fill, h, refill } from "../dom.js";
import { percent, sentences } from "../format.js";
import { areSpent, handAt } from "../game/history.js";
import { entrySentence, heldSentence, winSentence } from "../game/narration.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";
import { momentLabel, rollsMade } from "./numbering.js";
import { resignersAfter } from "./resignations.js";
import { boardAt } from "./stage.js";
import { Timeline } from "./timeline.js";
import { createPlaybackControls } from "./playback-controls.js";

/** @import { Chart } from "./timeline.js" */
/** @typedef {{chart?: Chart, noteOn: (at: number) => Node | null}} Commentary */

/**
 * How far each colour's pawns have come. A capture shows as a fall.
 * @param {Replay} replay
 * @param {Landmarks} landmarks
 * @returns {Chart}
 */
function raceChart({ players, start, steps }, landmarks) {
  const boards = [start, ...steps.map((step) => step.board)];
  const lines = players.map((color) => ({
    color,
    values: boards.map(({ pawns }) => meanProgress(pawns[color] ?? [], landmarks)),
  }));
  const marks = steps.flatMap(({ move }, index) =>
    (move?.captures ?? []).map(({ color }) => ({ at: index + 1, color, kind: "capture" })),
  );
  // Rounded down, so that only a player who has finished reads 100%.
  const format = (/** @type {number} */ share) => percent(Math.floor(100 * share) / 100);
  return { title: t("replay.race"), lines, marks, nextMark: t("replay.next_capture"), format };
}

/**
 * @param {Replay} replay
 * @param {number} at
 */
function rollCount(replay, at) {
  if (!replay.steps[at - 1]?.die) return momentLabel(replay, at);
  return t("replay.count", { number: rollsMade(replay, at), last: rollsMade(replay) });
}

/** @param {Replay} replay */
const stopsHere = (replay) =>
  replay.steps.length
    ? t("replay.stops_here", { position: rollCount(replay, replay.steps.length) })
    : t("replay.nothing_played");

/** @param {import("./screen.js").Basics} viewer */
export function createPlaybackCard({ replay, names, subjects, playhead, board: { landmarks } }) {
  const race = raceChart(replay, landmarks);
  /** @type {Commentary} */
  const plain = { noteOn: () => null };
  let commentary = plain;
  const timeline = new Timeline(playhead, names, race);
  const transport = createPlaybackControls(playhead, timeline);
  const [face, sentence, count] = [h("span", { class: "caption-face" }), h("p"), h("small")];
  const note = h("span", { class: "caption-note" });
  const caption = h("div", { class: "caption" }, face, h("div", {}, sentence, count), note);

  function update() {
    const { at, length, playing } = playhead;
    const step = replay.steps[at - 1];
    const { winners, phase, turn } = boardAt(replay, at);
    const won = phase === "over" && winSentence(winners.map((color) => subjects[color]));
    const { dice, spent } = handAt(replay.steps, at - 1);
    const said = step
      ? entrySentence(subjects[step.color], step, landmarks, names, dice)
      : turn && !won
        ? t("replay.begins", { player: subjects[turn] })
        : "";
    const resigned = resignersAfter(replay, at).map((color) =>
      t("replay.resigns", { player: subjects[color] }),
    );
    const whole = sentences([said, heldSentence(boardAt(replay, at), replay.switches), ...resigned, won]);
    // The scrubber announces itself, and playing is too quick to be read out.
    const quiet = playing || document.activeElement === timeline.scrubber;
    sentence.setAttribute("aria-live", quiet ? "off" : "polite");
    if (sentence.textContent !== whole) fillSentence(sentence, whole, names);
    count.textContent = at === length && !won ? stopsHere(replay) : rollCount(replay, at);
    timeline.scrubber.setAttribute(
      "aria-valuetext",
      t("replay.spoken", { position: rollCount(replay, at), told: whole }),
    );
    const faces = dice.map((die) => dieFace(die, step.color));
    // The die of the move that is told stands out from those that were spent before it.
    areSpent(dice, step?.move?.die ? spent.slice(0, -1) : []).forEach((isSpent, index) =>
      faces[index].classList.toggle("spent", isSpent),
    );
    fill(face, faces.length ? faces : icon("die"));
    refill(note, commentary.noteOn(at));
  }
  playhead.watch(update);

  return {
    node: h("div", { class: "playback-card" }, caption, timeline.node, transport.node),
    /** @param {Commentary | null} given the coach's, or null for the race alone */
    comment(given) {
      commentary = given ?? plain;
      timeline.draw(commentary.chart ?? race);
      transport.update();
      update();
    },
  };
}
