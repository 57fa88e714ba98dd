// The review: where a game was won or lost. It lends the replay its chart, and fills the panel beside it.

import { text as coach } from "../../text/en/coach.js";
import { text as words } from "../../text/en/moves.js";
import { text } from "../../text/en/review.js";
import { fill, h } from "../dom.js";
import { segmented } from "../ui/controls.js";
import { dieFace } from "../ui/die.js";
import { emblem, icon } from "../ui/icons.js";
import { ask, consult } from "./asking.js";
import { Lesson } from "./lesson.js";
import { gradeTag } from "./option.js";
import { summaryList } from "./summary.js";

/** @import { Viewer } from "../replay/screen.js" */
/** @import { Child } from "../dom.js" */

/** @type {Grade[]} */
const ERRORS = ["inaccuracy", "mistake", "blunder"];
const COSTLIEST = 5;
const BIGGEST_ROLLS = 3;
/** A roll that moved its roller's chance by less than this decided nothing. */
const BIG_LUCK = 0.05;
const EVERYONE = "everyone";

const isError = (/** @type {Decision} */ { grade }) => ERRORS.includes(grade);

/**
 * @param {string} title
 * @param {Child[]} children
 */
const part = (title, ...children) => h("section", { class: "review-part" }, h("h2", {}, title), children);

/**
 * A line of the record to go to.
 * @param {Viewer} viewer
 * @param {number} entry
 * @param {Node} tag
 * @param {number} amount what it won or lost
 * @param {(button: HTMLElement) => void} open
 */
function moment({ replay, names }, entry, tag, amount, open) {
  const step = replay.steps[entry];
  const about = h(
    "span",
    { class: "option-words" },
    h("span", {}, h("b", {}, emblem(step.color), " ", h("bdi", {}, names[step.color])), " ", tag),
    " ",
    h("small", {}, text.moment(entry + 1, words.outcome(step))),
  );
  const face = step.die ? dieFace(step.die, step.color) : icon("die");
  const points = h("b", { class: "option-chance" }, text.signed(amount), " ", h("small", {}, text.unit));
  const onclick = (/** @type {any} */ event) => open(event.currentTarget);
  const props = { type: "button", class: "option", "data-color": step.color, "data-entry": entry, onclick };
  return h("li", {}, h("button", props, face, about, " ", points));
}

/**
 * @param {Viewer} viewer
 * @param {Review} review
 */
function biggestRolls(viewer, { luck }) {
  const entries = [...luck.keys()].filter((entry) => Math.abs(luck[entry]) >= BIG_LUCK);
  const biggest = entries.sort((a, b) => Math.abs(luck[b]) - Math.abs(luck[a])).slice(0, BIGGEST_ROLLS);
  const items = biggest.map((entry) => {
    const tag = h("span", { class: "grade" }, text.rollVerdict(luck[entry]));
    return moment(viewer, entry, tag, luck[entry], () => viewer.playhead.seek(entry + 1, 1));
  });
  return items.length > 0 && part(text.biggestRolls, h("ol", { class: "moments plain-list" }, items));
}

class Findings {
  #list = h("div", { class: "costliest" });
  /** The mistakes that are listed, costliest first. @type {Decision[]} */
  #listed = [];
  /** Whose mistakes are listed and marked. @type {string} */
  #whose;
  #viewer;
  #review;
  #decisions;
  #lesson;

  /**
   * @param {Viewer} viewer
   * @param {Review} review
   */
  constructor(viewer, review) {
    const { own, names, replay } = viewer;
    this.#viewer = viewer;
    this.#review = review;
    this.#decisions = new Map(review.decisions.map((decision) => [decision.entry, decision]));
    this.#whose =
      own && review.decisions.some((made) => made.color === own && isError(made)) ? own : EVERYONE;
    const colors = [...new Set([own ?? replay.players[0], ...replay.players])];
    /** @type {[string, Child[]][]} */
    const people = replay.players.map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, names[color])],
    ]);
    const choose = (/** @type {string} */ whose) => {
      this.#whose = whose;
      this.show();
    };
    const filter = segmented(text.whose, [[EVERYONE, text.everyone], ...people], this.#whose, choose, "bare");
    const overview = h(
      "div",
      { class: "overview" },
      review.approximate && h("p", { class: "coach-note" }, coach.approximate),
      part(
        text.summary,
        h("p", {}, text.aPoint(replay.switches.teams === "true")),
        ...summaryList(review, colors, names),
      ),
      part(text.costliest, filter, this.#list),
      biggestRolls(viewer, review),
    );
    this.#lesson = new Lesson(viewer, review.approximate, overview);
    this.nodes = [overview, this.#lesson.node];
  }

  show() {
    const errors = this.#review.decisions.filter(
      (made) => isError(made) && [EVERYONE, made.color].includes(this.#whose),
    );
    this.#listed = [...errors].sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST);
    const items = this.#listed.map((made) =>
      moment(this.#viewer, made.entry, gradeTag(made.grade), -made.loss, (button) =>
        this.#lesson.open(made, this.#listed, button),
      ),
    );
    const whose = this.#whose === EVERYONE ? null : this.#viewer.names[/** @type {Color} */ (this.#whose)];
    fill(
      this.#list,
      items.length ? h("ol", { class: "moments plain-list" }, items) : h("p", {}, text.noMistakes(whose)),
    );
    const marked = errors.filter((made) => made.grade !== "inaccuracy" || this.#listed.includes(made));
    const { chances, approximate } = this.#review;
    const chart = {
      title: coach.chancesTitle(approximate),
      lines: this.#viewer.replay.players.map((color) => ({
        color,
        values: chances.map((row) => row[color]),
      })),
      marks: marked.map(({ entry, color, grade }) => ({ at: entry + 1, color, kind: grade })),
      nextMark: text.nextMistake,
      format: coach.chance,
    };
    this.#viewer.playbackCard.comment({ chart, noteOn: (at) => this.#noteOn(at) });
  }

  hide() {
    this.#lesson.close();
    this.#viewer.playbackCard.comment(null);
  }

  /**
   * The grade of the line just played, which leads to its lesson; or else its luck, if that was great.
   * @param {number} at
   */
  #noteOn(at) {
    const made = this.#decisions.get(at - 1);
    const luck = this.#review.luck[at - 1] ?? 0;
    if (!made)
      return Math.abs(luck) >= BIG_LUCK ? h("span", { class: "grade" }, text.rollVerdict(luck)) : null;
    const onclick = () => this.#lesson.open(made, this.#listed);
    const props = { type: "button", class: "why", "data-key": "why", "aria-keyshortcuts": "W", onclick };
    return h(
      "button",
      props,
      gradeTag(made.grade),
      " ",
      h("small", {}, text.why, h("kbd", { "aria-hidden": "true" }, "W")),
    );
  }
}

/** @param {Viewer} viewer */
export function createReview(viewer) {
  const node = h("div", { class: "review" });
  /** @type {Findings | undefined} */
  let findings;
  let entered = false;
  consult(
    node,
    () => ask("review", { body: viewer.replay.record }),
    (review) => {
      findings = new Findings(viewer, review);
      fill(node, findings.nodes);
      if (entered) findings.show();
    },
  );
  return {
    node,
    enter() {
      entered = true;
      findings?.show();
    },
    leave() {
      entered = false;
      findings?.hide();
    },
  };
}
