// One decision on the board: the hand that was played beside the better one, and another try at it.
// As a quiz, the try comes first. It hides the move played too, since of two moves that names the other.

import { mayCreate, request } from "../api.js";
import { offerMoves } from "../board/move-buttons.js";
import { fill, h } from "../dom.js";
import { play } from "../game/sound.js";
import { momentLabel } from "../replay/numbering.js";
import { notePlace, place } from "../replay/place.js";
import { boardAt } from "../replay/stage.js";
import { button, iconButton, ignoreSecondClicks } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { playOn, recordOfTry } from "./another-try.js";
import { Callouts } from "./callouts.js";
import { comparison, costLabel, judgement } from "./comparison.js";
import { chancesTitle } from "./figures.js";
import { describeOption, gradeTag, handFaces, movesOf, pause, previewHand, previewOneOf } from "./option.js";

/** @import { Ranking } from "./comparison.js" */
/** @import { Viewer } from "../replay/screen.js" */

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
    const { playhead, keeper } = this.#viewer;
    const { entry, color, position, hand, played, moves_made } = decision;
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
    const body = this.#begin(hand.length ? handFaces(hand, color) : icon("die"), this.#title(decision));
    const onward = this.#onward(decision);
    if (!hand.length) {
      return fill(
        body,
        h("p", {}, decision.best === null ? t("review.declined.wrongly") : t("review.declined.rightly")),
        h("div", { class: "row halves" }, onward),
      );
    }
    consult(
      body,
      () => this.#ask(decision, [played.move, ...(played.then ?? [])].slice(0, moves_made)),
      ({ moves, tried }) => {
        if (!body.isConnected) return;
        // Where the game stops in mid-hand, the rest is the coach's, and was not played.
        const ranking = { moves, played: { ...tried, then: tried.then?.slice(0, moves_made - 1) } };
        if (isQuiz) this.#offer(decision, ranking, onward);
        else this.#compare(decision, ranking, onward);
      },
    );
  }

  /**
   * @param {Decision} decision
   * @param {string[]} tried the moves of a way to play its hand
   * @returns {Promise<Required<Hint>>}
   */
  #ask({ entry, position }, tried) {
    const { replay } = this.#viewer;
    const { resigned } = boardAt(replay, entry);
    return ask("hint", { json: { position, rules: replay.rules, resigned, tried } });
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
   * @param {Ranking} ranking
   * @param {HTMLElement[]} onward
   */
  #compare(decision, ranking, onward) {
    const { options, labels, first } = comparison(
      decision,
      ranking,
      this.#course.approximate,
      this.#viewer.board,
    );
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
    this.#setBoard(decision, ranking.played.move);
    this.#callouts.show(boardAt(this.#viewer.replay, decision.entry), decision.color, labels);
    previewOneOf(options, (option) => previewHand(this.#viewer.board, decision.color, option))(first);
  }

  /**
   * @param {Decision} decision
   * @param {Ranking} ranking
   * @param {HTMLElement[]} onward
   */
  #offer(decision, ranking, onward) {
    // In the order of the board, so that the order gives nothing away.
    const { gap } = this.#viewer.board.landmarks;
    const moves = ranking.moves
      .map(({ move }) => move)
      .sort((a, b) => (a.start % gap) - (b.start % gap) || a.start - b.start || (a.die ?? 0) - (b.die ?? 0));
    this.#setBoard(decision, null);
    this.#offerNext(decision, ranking, onward, [], moves, [t("review.pick")]);
  }

  /**
   * @param {Decision} decision
   * @param {Ranking} ranking
   * @param {HTMLElement[]} onward
   * @param {Move[]} made so far in this try
   * @param {Move[]} moves
   * @param {(string | Node)[]} question
   */
  #offerNext(decision, ranking, onward, made, moves, question) {
    const pick = guarded((/** @type {Move} */ move) => this.#try(decision, ranking, onward, [...made, move]));
    const choices = h(
      "div",
      { class: "choices" },
      offerMoves(this.#viewer.board, decision.color, moves, pick),
    );
    const say = h("p", { class: "lesson-say", role: "status" }, question);
    fill(this.#body, say, choices, this.isQuiz && h("div", { class: "row halves" }, onward));
    this.node.focus();
  }

  /**
   * Play a move of a try, and judge the try once its hand is spent.
   * @param {Decision} decision
   * @param {Ranking} ranking
   * @param {HTMLElement[]} onward
   * @param {Move[]} made
   */
  async #try(decision, ranking, onward, made) {
    const { board, replay } = this.#viewer;
    const [body, move] = [this.#body, made[made.length - 1]];
    const record = recordOfTry(this.#viewer, decision, made);
    /** @type {Replay} */
    const { steps } = await request("internal/records", { body: record });
    const after = steps[steps.length - 1].board;
    if (!body.isConnected) return;
    if (after.phase === "move") {
      fill(body);
      this.node.focus();
      await board.animate(decision.color, move, after, { onBeat: play });
      const question = [t("review.pick_next"), " ", handFaces(after.hand?.dice ?? [], decision.color)];
      if (body.isConnected) this.#offerNext(decision, ranking, onward, made, after.moves, question);
      return;
    }
    const listed = ranking.moves.find((option) =>
      movesOf(option).every(({ text }, index) => text === made[index]?.text),
    );
    const tried =
      listed ??
      (
        await this.#ask(
          decision,
          made.map(({ text }) => text),
        )
      ).tried;
    if (!body.isConnected) return;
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
