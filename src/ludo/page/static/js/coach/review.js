// The review: where a game was won or lost. It supplies the replay's chart, and fills the panel beside it.

import { isOnDevice } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { entryLabel } from "../game/narration.js";
import { momentLabel } from "../replay/numbering.js";
import { boardAt } from "../replay/stage.js";
import { segmented } from "../ui/controls.js";
import { dieFace } from "../ui/die.js";
import { emblem, icon } from "../ui/icons.js";
import { t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { chanceFigure, chancesTitle, finePoints, signed } from "./figures.js";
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
const missesWin = (/** @type {Decision} */ { played }) =>
  played.reasons.some(({ kind }) => kind === "misses_win");

/**
 * @param {Review} review
 * @param {number} entry
 */
function luckTag({ luck, wasted }, entry) {
  if (wasted.includes(entry)) return gradeTag("mistake", t("review.roll.wasted"));
  return h("span", { class: "grade" }, luck[entry] < 0 ? t("review.roll.unlucky") : t("review.roll.lucky"));
}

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
 * @param {string} [sequel] a sentence more
 */
function moment({ replay, names, board }, entry, tag, amount, open, sequel) {
  const step = replay.steps[entry];
  const about = h(
    "span",
    { class: "option-words" },
    h("span", {}, h("b", {}, emblem(step.color), " ", h("bdi", {}, names[step.color])), " ", tag),
    " ",
    h(
      "small",
      {},
      t("review.moment", {
        roll: momentLabel(replay, entry + 1),
        outcome: entryLabel(step, board.landmarks),
      }),
    ),
    sequel && [" ", h("small", {}, sequel)],
  );
  const face = step.die ? dieFace(step.die, step.color) : icon("die");
  const points = h(
    "b",
    { class: "option-chance" },
    signed(amount, finePoints(amount)),
    " ",
    h("small", {}, t("review.unit")),
  );
  const onclick = (/** @type {any} */ event) => open(event.currentTarget);
  const props = { type: "button", class: "option", "data-color": step.color, "data-entry": entry, onclick };
  return h("li", {}, h("button", props, face, about, " ", points));
}

/**
 * @param {Viewer} viewer
 * @param {Review} review
 */
function biggestRolls(viewer, review) {
  const { luck, decisions } = review;
  const entries = [...luck.keys()].filter((entry) => Math.abs(luck[entry]) >= BIG_LUCK);
  const biggest = entries.sort((a, b) => Math.abs(luck[b]) - Math.abs(luck[a])).slice(0, BIGGEST_ROLLS);
  const items = biggest.map((entry) => {
    // A costly move is mentioned too, as the chart shows the roll and its move together.
    const made = decisions.find((each) => each.entry === entry && isError(each));
    const sequel = made && t("review.then_cost", { points: finePoints(made.loss) });
    const open = () => viewer.playhead.seek(entry + 1, 1);
    return moment(viewer, entry, luckTag(review, entry), luck[entry], open, sequel);
  });
  return items.length > 0 && part(t("review.biggest_rolls"), h("ol", { class: "moments plain-list" }, items));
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
    const filter = segmented(
      t("review.whose"),
      [[EVERYONE, t("review.everyone")], ...people],
      this.#whose,
      choose,
      "bare",
    );
    const end = boardAt(replay, replay.steps.length);
    const resigned = end.resigned.map((color) => t("replay.resigns", { player: viewer.subjects[color] }));
    const overview = h(
      "div",
      { class: "overview" },
      review.approximate && h("p", { class: "coach-note" }, t("coach.approximate")),
      part(
        t("review.summary"),
        h(
          "p",
          {},
          sentences([t("review.a_point"), replay.switches.teams === "true" && t("review.shared_luck")]),
        ),
        resigned.length > 0 && h("p", {}, sentences(resigned)),
        ...summaryList(review, colors, names, end.winner !== null),
      ),
      part(t("review.costliest"), filter, this.#list),
      biggestRolls(viewer, review),
    );
    this.#lesson = new Lesson(viewer, review.approximate, overview);
    this.nodes = [overview, this.#lesson.node];
  }

  show() {
    const errors = this.#review.decisions.filter(
      (made) => isError(made) && [EVERYONE, made.color].includes(this.#whose),
    );
    this.#listed = [...errors]
      .sort((a, b) => b.loss - a.loss)
      .filter((made, rank) => rank < COSTLIEST || missesWin(made));
    const items = this.#listed.map((made) =>
      moment(
        this.#viewer,
        made.entry,
        gradeTag(made.grade),
        -made.loss,
        (button) => this.#lesson.open(made, this.#listed, button),
        sentences([
          missesWin(made) && t("coach.reason.misses_win"),
          this.#review.wasted.includes(made.entry) && t("review.wasted"),
        ]),
      ),
    );
    const player = this.#viewer.subjects[/** @type {Color} */ (this.#whose)];
    const none = player ? t("review.no_mistakes_by", { player }) : t("review.no_mistakes");
    fill(this.#list, items.length ? h("ol", { class: "moments plain-list" }, items) : h("p", {}, none));
    const marked = errors.filter((made) => made.grade !== "inaccuracy" || this.#listed.includes(made));
    const { chances, approximate } = this.#review;
    const chart = {
      title: chancesTitle(approximate),
      lines: this.#viewer.replay.players.map((color) => ({
        color,
        values: chances.map((row) => row[color]),
      })),
      marks: marked.map(({ entry, color, grade }) => ({ at: entry + 1, color, kind: grade })),
      nextMark: t("review.next_mistake"),
      format: chanceFigure,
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
    if (!made) return Math.abs(luck) >= BIG_LUCK ? luckTag(this.#review, at - 1) : null;
    const onclick = () => this.#lesson.open(made, this.#listed);
    const props = { type: "button", class: "why", "data-key": "why", "aria-keyshortcuts": "W", onclick };
    return h(
      "button",
      props,
      gradeTag(made.grade),
      " ",
      h("small", {}, t("review.why"), h("kbd", { "aria-hidden": "true" }, "W")),
    );
  }
}

/**
 * A device works on it a little at each request, and says what share is done.
 * @param {Viewer} viewer
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Review>}
 */
async function fetchReview({ replay, signal }, onProgress) {
  for (;;) {
    const answer = await ask("review", { body: replay.record });
    if (!("done" in answer)) return answer;
    signal.throwIfAborted();
    onProgress(answer.done);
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
    (onProgress) => fetchReview(viewer, onProgress),
    (review) => {
      findings = new Findings(viewer, review);
      fill(node, findings.nodes);
      if (entered) findings.show();
    },
    isOnDevice ? t("coach.thinking") : t("review.slow"),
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
