// A chart of the whole game with a line for each colour, and the scrubber that runs along it.

import { fill, h, svg } from "../dom.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {{color: Color, values: number[]}[]} lines from 0 to 1, at the start and after each line
 * @property {{at: number, color: Color, kind: string}[]} marks the moments worth stopping at, in order
 * @property {string} nextMark the label of the button that goes to one
 * @property {(value: number) => string} format
 */

/** More points than these, or more marks, would be finer than the screen. */
const MOST_POINTS = 800;
const MOST_MARKS = 80;

const percent = (/** @type {number} */ share) => `${100 * share}%`;

/**
 * @param {Chart["lines"][number]} line
 * @param {number} order
 * @param {Chart["lines"]} lines
 */
function drawLine({ color, values }, order, lines) {
  // Partners have the same chances, so the second of them is dashed to let the first show.
  const covers = lines
    .slice(0, order)
    .some((under) => under.values.every((value, at) => value === values[at]));
  const last = values.length - 1;
  const count = Math.max(1, Math.min(last, MOST_POINTS));
  const points = Array.from({ length: count + 1 }, (_, index) => {
    const value = values[Math.round((index * last) / count)];
    return `${(index / count).toFixed(4)},${(1 - value).toFixed(4)}`;
  }).join(" ");
  return svg("polyline", { class: covers && "covers", "data-color": color, points });
}

export class Timeline {
  /** @type {Chart} */
  chart;
  #title = h("h2");
  #readout = h("ul", { class: "readout plain-list" });
  #drawing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  #marks = h("div", { class: "marks" });
  #cursor = h("div", { class: "cursor" });
  /** @type {{values: number[], figure: HTMLElement, bead: SVGElement}[]} */
  #followers = [];
  #playhead;
  #names;

  /**
   * @param {import("./playhead.js").Playhead} playhead
   * @param {Record<Color, string>} names
   * @param {Chart} chart
   */
  constructor(playhead, names, chart) {
    this.#playhead = playhead;
    this.#names = names;
    this.chart = chart;
    this.scrubber = h("input", {
      type: "range",
      class: "scrubber",
      max: playhead.length,
      value: 0,
      "aria-label": t("replay.scrubber"),
      oninput: (event) => playhead.seek(event.target.valueAsNumber),
    });
    const plot = h("div", { class: "plot", "aria-hidden": "true" }, this.#drawing, this.#marks, this.#cursor);
    this.#scrubAlong(plot);
    const head = h("div", { class: "chart-head" }, this.#title, this.#readout);
    this.node = h("div", { class: "timeline" }, head, plot, this.scrubber);
    this.draw(chart);
    playhead.watch(() => this.#follow());
  }

  /** @param {Chart} chart */
  draw(chart) {
    this.chart = chart;
    this.#title.textContent = chart.title;
    fill(this.#drawing, chart.lines.map(drawLine));
    const marks = chart.marks.length > MOST_MARKS ? [] : chart.marks;
    fill(
      this.#marks,
      marks.map((mark) => this.#drawMark(mark)),
    );
    fill(this.#readout);
    fill(this.#cursor);
    this.#followers = chart.lines.map(({ color, values }) => {
      const [figure, bead] = [h("b"), emblem(color)];
      const name = h("bdi", { class: "unseen" }, this.#names[color]);
      this.#readout.append(h("li", { "data-color": color }, emblem(color), name, figure));
      this.#cursor.append(bead);
      return { values, figure, bead };
    });
    this.#follow();
  }

  /** @param {Chart["marks"][number]} mark */
  #drawMark({ at, color, kind }) {
    const value = this.chart.lines.find((line) => line.color === color)?.values[at] ?? 0;
    const node = h("i", { "data-color": color, "data-kind": kind });
    node.style.left = percent(at / this.#playhead.length);
    node.style.bottom = percent(value);
    return node;
  }

  /** @param {HTMLElement} plot */
  #scrubAlong(plot) {
    const seek = (/** @type {MouseEvent} */ { clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.#playhead.seek(Math.round(((clientX - left) / width) * this.#playhead.length));
    };
    // Not on the touch itself, which may be the start of a scroll.
    plot.addEventListener("pointerdown", (event) => plot.setPointerCapture(event.pointerId));
    plot.addEventListener("pointermove", (event) => plot.hasPointerCapture(event.pointerId) && seek(event));
    plot.addEventListener("pointerup", (event) => plot.hasPointerCapture(event.pointerId) && seek(event));
  }

  #follow() {
    const { at, length } = this.#playhead;
    this.scrubber.value = String(at);
    this.node.style.setProperty("--at", percent(length && at / length));
    for (const { values, figure, bead } of this.#followers) {
      figure.textContent = this.chart.format(values[at]);
      bead.style.bottom = percent(values[at]);
    }
  }
}
