// The card beside the board: what has just happened, the chart and scrubber, and the buttons.

import { text as words } from "../../text/en/moves.js";
import { text } from "../../text/en/replay.js";
import { FINISH } from "../board/layout.js";
import { fill, h, refill } from "../dom.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { fillSentence } from "../ui/sentence.js";
import { boardAt } from "./stage.js";
import { Timeline } from "./timeline.js";
import { createTransport } from "./transport.js";

/** @import { Chart } from "./timeline.js" */
/** @typedef {{chart: Chart, noteOn: (at: number) => Node | null}} Commentary */

/**
 * How far each colour's pawns have come. A capture shows as a fall.
 * @param {Replay} replay
 * @returns {Chart}
 */
function raceChart({ players, start, steps }) {
  const boards = [start, ...steps.map((step) => step.board)];
  const lines = players.map((color) => ({
    color,
    values: boards.map(({ pawns: { [color]: own = [] } }) => {
      return own.reduce((sum, step) => sum + step, 0) / (FINISH * own.length);
    }),
  }));
  const marks = steps.flatMap(({ move }, index) =>
    (move?.captures ?? []).map(({ color }) => ({ at: index + 1, color, kind: "capture" })),
  );
  return { title: text.race, lines, marks, nextMark: text.nextCapture, format: text.progress };
}

/**
 * @param {Replay} replay
 * @param {Record<Color, string>} names
 * @param {import("./playhead.js").Playhead} playhead
 */
export function createPlaybackCard(replay, names, playhead) {
  /** @type {Commentary} */
  const plain = { chart: raceChart(replay), noteOn: () => null };
  let commentary = plain;
  const timeline = new Timeline(playhead, names, plain.chart);
  const transport = createTransport(playhead, timeline);
  const [face, sentence, count] = [h("span", { class: "caption-face" }), h("p"), h("small")];
  const note = h("span", { class: "caption-note" });
  const caption = h("div", { class: "caption" }, face, h("div", {}, sentence, count), note);

  function update() {
    const { at, length, playing } = playhead;
    const step = replay.steps[at - 1];
    const { winners, phase, turn } = boardAt(replay, at);
    const won = phase === "over" && text.won(winners.map((color) => names[color]));
    const said = step ? words.sentence(names[step.color], step) : turn ? text.begins(names[turn]) : "";
    const whole = won ? `${said} ${won}`.trim() : said;
    // The scrubber speaks for itself, and playing is too quick to be read out.
    const quiet = playing || document.activeElement === timeline.scrubber;
    sentence.setAttribute("aria-live", quiet ? "off" : "polite");
    if (sentence.textContent !== whole) fillSentence(sentence, whole, names);
    count.textContent = at === length && !won ? text.stopsHere(length) : text.count(at, length);
    timeline.scrubber.setAttribute("aria-valuetext", `${text.count(at, length)}. ${whole}`);
    fill(face, step?.die ? dieFace(step.die, step.color) : icon("die"));
    refill(note, commentary.noteOn(at));
  }
  playhead.watch(update);

  return {
    node: h("div", { class: "playback-card" }, caption, timeline.node, transport.node),
    /** @param {Commentary | null} given the coach's, or null for the race alone */
    comment(given) {
      commentary = given ?? plain;
      timeline.draw(commentary.chart);
      transport.update();
      update();
    },
  };
}
