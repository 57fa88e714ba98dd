// One decision on the board: the move that was played beside the better one, and another try at it.
// As a quiz, the try comes first. It hides the move played too, since of two moves that names the other.

import { mayCreate, request } from "../api.js";
import { offerMoves } from "../board/move-buttons.js";
import { fill, h } from "../dom.js";
import { play } from "../game/sound.js";
import { momentLabel } from "../replay/numbering.js";
import { notePlace, place } from "../replay/place.js";
import { boardAt } from "../replay/stage.js";
import { button, iconButton, ignoreSecondClicks } from "../ui/controls.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { playOn, recordOfTry } from "./another-try.js";
import { Callouts } from "./callouts.js";
import { chancesTitle, finePoints, isNegligible } from "./figures.js";
import { describeOption, gradeTag, pause, previewOneOf } from "./option.js";

/** @import { Viewer } from "../replay/screen.js" */

/**
 * @param {string} roll
 * @param {Decision} decision
 */
function costLabel(roll, { loss, grade }) {
  if (!loss && grade === "best") return t("review.move_cost.none", { roll });
  if (isNegligible(loss)) return t("review.move_cost.negligible", { roll });
  return t("review.move_cost.points", { roll, points: finePoints(loss) });
}

/**
 * @param {Graded} tried
 * @param {Decision} decision
 */
function judgement({ grade, chance }, { played }) {
  const gain = chance - played.chance;
  const isBetter = gain > 0 && !isNegligible(gain);
  if (grade === "best")
    return isBetter ? t("review.judged.best_by", { points: finePoints(gain) }) : t("review.judged.best");
  if (isBetter) return t("review.judged.better");
  return isNegligible(gain) ? t("review.judged.same") : t("review.judged.worse");
}

/**
 * @typedef {object} Course what a lesson is part of
 * @property {Decision[]} series the mistakes that "next" goes through
 * @property {boolean} approximate
 * @property {Map<number, boolean>} [firstTries] of a quiz: by entry, whether it was the best move
 */

export class Lesson {
  node = h("section", { class: "lesson", "aria-label": t("review.lesson"), tabindex: -1, hidden: true });
  /** Each lesson has a body of its own, so that an answer that comes late is drawn nowhere. */
  #body = h("div");
  /** The `data-key` of the control that the focus goes back to. */
  #opener = "";
  /** @type {Course} */
  #course = { series: [], approximate: false };
  #callouts;
  #seeking = false;
  /** Whether the browser has been asked to go back, and has yet to. */
  #leaving = false;
  #viewer;
  #overview;

  /**
   * @param {Viewer} viewer
   * @param {HTMLElement} overview what the lesson replaces while it is open
   */
  constructor(viewer, overview) {
    this.#viewer = viewer;
    this.#overview = overview;
    this.#callouts = new Callouts(viewer);
    viewer.playhead.addEventListener("seek", () => {
      if (this.#seeking || this.node.hidden) return;
      this.#hide();
      this.#goBack();
    });
    addEventListener("popstate", () => place().lesson || this.#return(), { signal: viewer.signal });
    ignoreSecondClicks(this.node);
    this.node.addEventListener("keydown", (event) => event.key === "Escape" && this.#goBack());
  }

  get isQuiz() {
    return !this.node.hidden && Boolean(this.#course.firstTries);
  }

  /**
   * @param {Decision} decision
   * @param {Course} course
   * @param {string} opener
   * @returns {void}
   */
  open(decision, course, opener = this.#opener) {
    if (this.#leaving) return;
    const { replay, playhead, keeper } = this.#viewer;
    const { entry, color, position } = decision;
    const { die } = replay.steps[entry];
    const isQuiz = Boolean(course.firstTries);
    [this.#course, this.#opener] = [course, opener];
    if (!place().lesson) {
      keeper.note();
      history.pushState(place(), "");
    }
    this.#note(entry);
    // Before the playhead moves, since a quiz hides the card that would read the move out.
    this.node.classList.toggle("quiz", isQuiz);
    [this.#overview.hidden, this.node.hidden] = [true, false];
    this.#seeking = true;
    playhead.seek(entry + 1);
    this.#seeking = false;
    this.#viewer.analysis.pointAt(position);
    this.#setBoard(decision, null);

    this.node.dataset.color = color;
    const body = this.#begin(die ? dieFace(die, color) : icon("die"), this.#title(decision));
    const onward = this.#onward(decision);
    if (die === null) {
      return fill(
        body,
        h("p", {}, decision.best === null ? t("review.declined.wrongly") : t("review.declined.rightly")),
        h("div", { class: "row halves" }, onward),
      );
    }
    consult(
      body,
      () =>
        ask("hint", { json: { position, rules: replay.rules, resigned: boardAt(replay, entry).resigned } }),
      ({ moves }) => {
        if (!body.isConnected) return;
        if (isQuiz) this.#offer(decision, moves, onward);
        else this.#compare(decision, moves, onward);
      },
    );
  }

  /** So that a reload keeps the quiz's score too. @param {number} entry */
  #note(entry) {
    const { firstTries } = this.#course;
    notePlace({ lesson: { entry, isQuiz: Boolean(firstTries), firstTries: [...(firstTries ?? [])] } });
  }

  /** For when the review itself is left: the board shows the game as it was really played. */
  close() {
    notePlace({ lesson: undefined });
    if (this.node.hidden) return;
    this.#hide();
    this.#viewer.playhead.seek(this.#viewer.playhead.at);
  }

  /** The way out is the browser's own Back, so that the two never differ. */
  #goBack() {
    if (this.#leaving || !place().lesson) return;
    this.#leaving = true;
    history.back();
  }

  /** To the overview, just as it was. */
  #return() {
    this.#leaving = false;
    if (this.node.hidden) return;
    const { playhead, keeper } = this.#viewer;
    this.#hide();
    playhead.seek(place().at ?? playhead.at);
    keeper.scrollBack();
    const opener = document.querySelector(`.viewer [data-key="${this.#opener}"]`);
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }

  #hide() {
    [this.#overview.hidden, this.node.hidden] = [false, true];
    this.#callouts.clear();
    fill(this.node);
  }

  /**
   * @param {Node} face
   * @param {Node[]} title
   */
  #begin(face, title) {
    const close = iconButton("close", t("review.back_to_review"), () => this.#goBack());
    this.#body = h("div", { class: "lesson-body" });
    fill(this.node, h("div", { class: "lesson-head" }, face, h("div", {}, title), close), this.#body);
    this.node.focus();
    return this.#body;
  }

  /** @param {Decision} decision */
  #title(decision) {
    const { replay, names } = this.#viewer;
    const { series } = this.#course;
    const [name, roll] = [h("bdi", {}, names[decision.color]), momentLabel(replay, decision.entry + 1)];
    if (!this.isQuiz)
      return [
        h("h2", {}, name, pause(), " ", gradeTag(decision.grade)),
        h("small", {}, costLabel(roll, decision)),
      ];
    const counter = t("review.quiz.counter", { number: this.#rank(decision) + 1, last: series.length });
    return [h("h2", {}, counter), h("small", {}, name, " · ", roll)];
  }

  /** @param {Decision} decision */
  #rank(decision) {
    return this.#course.series.findIndex(({ entry }) => entry === decision.entry);
  }

  /**
   * The button that goes on, if there is anywhere to go.
   * @param {Decision} decision
   */
  #onward(decision) {
    const rank = this.#rank(decision);
    const next = rank >= 0 && this.#course.series[rank + 1];
    if (next) return [button(t("review.next"), () => this.open(next, this.#course))];
    return this.isQuiz ? [button(t("review.quiz.finish"), () => this.#finish())] : [];
  }

  #finish() {
    const { series, firstTries = new Map() } = this.#course;
    const found = [...firstTries.values()].filter(Boolean).length;
    const say = h(
      "p",
      { class: "lesson-say", tabindex: -1 },
      t("review.quiz.score", { found, total: series.length }),
    );
    const again = () => this.open(series[0], { ...this.#course, firstTries: new Map() });
    const last = series[series.length - 1];
    this.#setBoard(last, null);
    fill(
      this.#begin(icon("check"), [h("h2", {}, t("review.quiz.done"))]),
      say,
      h(
        "div",
        { class: "row halves" },
        button(t("review.quiz.again"), again),
        button(t("common.close"), () => this.#goBack(), { kind: "primary" }),
      ),
    );
    say.focus();
  }

  /**
   * Show the position that the player faced.
   * @param {Decision} decision
   * @param {Move | null} marked
   */
  #setBoard({ entry, color }, marked) {
    const { board, replay } = this.#viewer;
    this.#callouts.clear();
    board.show(boardAt(replay, entry), marked && { color, move: marked });
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   */
  #compare(decision, ranking, onward) {
    const played = ranking.find(({ move }) => move.text === decision.played.move) ?? ranking[0];
    // Beside the best move stands the runner-up, to show what it was better than.
    const wasBest = decision.grade === "best";
    const other = ranking.filter((option) => option !== played)[0];
    const tags = [
      gradeTag(decision.grade, t("review.played")),
      wasBest
        ? h("span", { class: "grade" }, other.grade === "best" ? t("review.as_good") : t("review.next_best"))
        : gradeTag("best", t("review.better")),
    ];
    const options = [played, other].map((option, index) => {
      const props = { type: "button", class: "option", "data-move": option.move.text };
      return {
        move: option.move,
        node: h(
          "button",
          props,
          describeOption(option, tags[index], this.#course.approximate, this.#viewer.board),
        ),
      };
    });
    const retry = button(t("common.try_again"), () => this.#offer(decision, ranking, onward), {
      kind: "primary",
      icon: "undo",
    });
    fill(
      this.#body,
      h("small", { class: "column-head" }, chancesTitle(this.#course.approximate)),
      options.map(({ node }) => node),
      h("div", { class: "row halves" }, retry, onward),
    );
    this.#setBoard(decision, played.move);
    this.#callouts.show(
      boardAt(this.#viewer.replay, decision.entry),
      decision.color,
      options.map(({ move }, index) => ({ move, tag: tags[index].cloneNode(true) })),
    );
    previewOneOf(options, (move) => this.#viewer.board.preview(decision.color, move))(wasBest ? 0 : 1);
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   */
  #offer(decision, ranking, onward) {
    const { board } = this.#viewer;
    // In the order of the board, so that the order gives nothing away.
    const moves = ranking.map(({ move }) => move).sort((a, b) => a.start - b.start);
    const pick = guarded((/** @type {Move} */ move) => this.#judge(decision, ranking, onward, move));
    this.#setBoard(decision, null);
    const choices = h("div", { class: "choices" }, offerMoves(board, decision.color, moves, pick));
    const say = h("p", { class: "lesson-say", role: "status" }, t("review.pick"));
    fill(this.#body, say, choices, this.isQuiz && h("div", { class: "row halves" }, onward));
    this.node.focus();
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   * @param {Move} move
   */
  async #judge(decision, ranking, onward, move) {
    const { board, replay } = this.#viewer;
    const body = this.#body;
    const record = recordOfTry(this.#viewer, decision, move);
    /** @type {Replay} */
    const { steps } = await request("internal/records", { body: record });
    if (!body.isConnected) return;
    const after = steps[0].board;
    const tried = ranking.find((option) => option.move === move) ?? ranking[0];
    const isBest = tried.grade === "best";
    const { firstTries, approximate } = this.#course;
    if (!firstTries?.has(decision.entry)) firstTries?.set(decision.entry, isBest);
    if (place().lesson) this.#note(decision.entry);
    const answer =
      this.isQuiz &&
      button(isBest ? t("review.quiz.compare") : t("review.quiz.answer"), () => {
        this.#compare(decision, ranking, onward);
        this.node.focus();
      });
    const say = h("p", { class: "lesson-say", tabindex: -1 }, judgement(tried, decision));
    const retry = button(t("common.try_again"), () => this.#offer(decision, ranking, onward), {
      kind: isBest ? "" : "primary",
    });
    const goOn =
      !this.isQuiz &&
      mayCreate() &&
      after.phase !== "over" &&
      button(t("review.play_on"), () => playOn(replay, decision.color, record));
    // Drawbacks say what the best move does, which a quiz has yet to be asked for.
    const told = this.isQuiz ? { ...tried, drawbacks: [] } : tried;
    const described = describeOption(told, isBest && gradeTag("best"), approximate, board);
    fill(
      body,
      say,
      h("div", { class: "option" }, described),
      h(
        "div",
        { class: "row halves" },
        !(answer && isBest) && retry,
        answer,
        goOn,
        (isBest || !answer) && onward,
      ),
    );
    say.focus();
    board.animate(decision.color, move, after, { onBeat: play });
  }
}
