// The head of the review: a player's accuracy, their costliest moves, and the way into the quiz.

import { fill, h, refill } from "../dom.js";
import { sentences } from "../format.js";
import { notePlace, place } from "../replay/place.js";
import { avatar } from "../ui/bot-face.js";
import { button, segmented } from "../ui/controls.js";
import { t } from "../wording.js";
import { accuracyFigure } from "./figures.js";
import { isError, moment } from "./moments.js";
import { gradeTag } from "./option.js";

/** @import { Viewer } from "../replay/screen.js" */

const COSTLIEST = 5;
const EVERYONE = "everyone";

const missesWin = (/** @type {Decision} */ { played }) =>
  played.reasons.some(({ kind }) => kind === "misses_win");

export class FindingsCard {
  node = h("div", { class: "findings" });
  #accuracy = h("div", { class: "accuracy" });
  #list = h("div", { class: "costliest" });
  /** What the list shows, so that it is not replaced under a finger for nothing. */
  #drawn = "";
  /** @type {(Findings & {wasted?: number[]}) | undefined} */
  #found;
  /** Whose mistakes are listed and marked. @type {string} */
  #whose;
  #learn;
  #filter;
  #viewer;
  #lesson;

  /**
   * @param {Viewer} viewer
   * @param {import("./lesson.js").Lesson} lesson
   * @param {() => void} onChoice of another player
   */
  constructor(viewer, lesson, onChoice) {
    const { own, seats, names, replay } = viewer;
    this.#viewer = viewer;
    this.#lesson = lesson;
    this.#whose = place().whose ?? own ?? EVERYONE;
    this.#learn = button("", () => this.#open(this.#questions[0], true, "learn"), {
      kind: "primary",
      "data-key": "learn",
    });
    /** @type {[string, import("../dom.js").Child[]][]} */
    const people = replay.players.map((color) => [
      color,
      [avatar(color, seats), h("span", { class: "unseen" }, names[color])],
    ]);
    const choose = (/** @type {string} */ whose) => {
      this.#whose = whose;
      notePlace({ whose });
      if (this.#found) this.show(this.#found);
      onChoice();
    };
    const everyone = /** @type {[string, string]} */ ([EVERYONE, t("review.everyone")]);
    this.#filter = segmented(t("review.whose"), [everyone, ...people], this.#whose, choose, "bare");
  }

  /** The chosen player's, in the game's order. */
  get errors() {
    return (this.#found?.decisions ?? [])
      .filter((made) => isError(made) && [EVERYONE, made.color].includes(this.#whose))
      .sort((a, b) => a.entry - b.entry);
  }

  /** The costliest first. */
  get listed() {
    return this.errors
      .sort((a, b) => b.loss - a.loss)
      .filter((made, rank) => rank < COSTLIEST || missesWin(made));
  }

  /** Of everyone's, the quiz leaves out the bots'. A declined roll leaves no move to pick. */
  get #questions() {
    const { bots } = this.#viewer.replay;
    return this.errors.filter(({ hand, color }) => hand.length && (color === this.#whose || !bots[color]));
  }

  /** @param {Findings & {wasted?: number[]}} found */
  show(found) {
    if (!this.#found) {
      const headline = h("div", { class: "headline" }, this.#accuracy, this.#learn);
      const title = h("h2", {}, t("review.costliest"));
      fill(
        this.node,
        h("section", { class: "review-part" }, headline, title, this.#list, this.#filter),
        found.approximate && h("p", { class: "coach-note" }, t("coach.approximate")),
      );
    }
    this.#found = found;
    const isGraded = found.graded ?? true;
    this.#showAccuracy(found, !isGraded);
    const label = this.#whose === this.#viewer.own ? t("review.learn.own") : t("review.learn");
    if (this.#learn.textContent !== label) fill(this.#learn, h("span", {}, label));
    [this.#learn.hidden, this.#learn.disabled] = [!this.#questions.length, !isGraded];
    this.#showList(found.wasted ?? [], isGraded);
  }

  /**
   * @param {Decision} decision
   * @param {string} opener the `data-key` of what was pressed
   */
  explain(decision, opener) {
    this.#open(decision, false, opener);
  }

  /** Open the lesson that the browser's history names, if it is not open and can be. */
  resumeLesson() {
    const { lesson } = place();
    if (!lesson || !this.#lesson.node.hidden || this.#found?.graded === false) return;
    const decision = this.#found?.decisions.find(({ entry }) => entry === lesson.entry);
    const opener = lesson.isQuiz ? "learn" : `entry-${lesson.entry}`;
    if (decision) this.#open(decision, lesson.isQuiz, opener, new Map(lesson.firstTries));
  }

  /**
   * @param {Decision} decision
   * @param {boolean} isQuiz
   * @param {string} opener
   * @param {Map<number, boolean>} firstTries
   */
  #open(decision, isQuiz, opener, firstTries = new Map()) {
    const course = isQuiz ? { series: this.#questions, firstTries } : { series: this.listed };
    this.#lesson.open(decision, { ...course, approximate: Boolean(this.#found?.approximate) }, opener);
  }

  /**
   * @param {Findings} found
   * @param {boolean} isEstimate
   */
  #showAccuracy({ players }, isEstimate) {
    const { replay, seats, names, own } = this.#viewer;
    const figure = (/** @type {Color} */ color) => {
      const { accuracy } = players[color];
      return accuracy === null ? t("coach.unknown") : accuracyFigure(accuracy, isEstimate);
    };
    const name = (/** @type {Color} */ color) => h("bdi", { class: "unseen" }, names[color]);
    const color = replay.players.find((each) => each === this.#whose);
    this.#accuracy.dataset.color = color ?? "";
    if (!color) {
      const items = replay.players.map((each) =>
        h("li", {}, avatar(each, seats), name(each), " ", h("b", {}, figure(each))),
      );
      return fill(
        this.#accuracy,
        h("small", {}, t("review.accuracy")),
        h("ul", { class: "plain-list" }, items),
      );
    }
    const label = color === own ? t("review.accuracy.own") : t("review.accuracy");
    fill(
      this.#accuracy,
      h(
        "small",
        {},
        color !== own && name(color),
        " ",
        players[color].accuracy === null ? t("review.no_choices") : label,
      ),
      h("b", {}, avatar(color, seats), figure(color)),
    );
  }

  /**
   * @param {number[]} wasted
   * @param {boolean} isGraded
   */
  #showList(wasted, isGraded) {
    const { listed } = this;
    const drawing = JSON.stringify([this.#whose, listed.map(({ entry }) => entry), wasted, isGraded]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.#list.classList.toggle("of-one", this.#whose !== EVERYONE);
    const items = listed.map((made) =>
      moment(
        this.#viewer,
        made,
        gradeTag(made.grade),
        -made.loss,
        () => this.explain(made, `entry-${made.entry}`),
        sentences([
          missesWin(made) && t("coach.reason.misses_win"),
          wasted.includes(made.entry) && t("review.wasted"),
        ]),
      ),
    );
    const player = this.#viewer.subjects[/** @type {Color} */ (this.#whose)];
    const none = player ? t("review.no_mistakes_by", { player }) : t("review.no_mistakes");
    refill(
      this.#list,
      items.length
        ? h("ol", { class: "moments plain-list" }, items)
        : h("p", {}, isGraded ? none : t("review.none_yet")),
    );
  }
}
