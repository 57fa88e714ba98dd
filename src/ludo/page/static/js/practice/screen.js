// The practice game: set positions and set rolls, on the real board. It asks nothing of the server's games.

import { BoardView } from "../board/board.js";
import { offerMoves } from "../board/move-buttons.js";
import { loadPlan } from "../board/plan.js";
import { fill, h, loadStyles } from "../dom.js";
import { listenForKeys } from "../game/keys.js";
import { obstacleLabels } from "../game/narration.js";
import { play } from "../game/sound.js";
import { TumblingDie } from "../game/dice.js";
import { colorName } from "../players.js";
import { pace, wait } from "../settings.js";
import { button, ignoreSecondClicks } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { LESSONS } from "./lessons.js";
import { withdrawOffer } from "./offer.js";

/** @typedef {"enter" | "capture" | "blockade" | "finish"} LessonName */
/** @typedef {"enter_roll" | "enter_miss" | "enter_pick" | "enter_again" | "enter_move" | "capture_roll" | "capture_pick" | "capture_wrong" | "blockade_roll" | "blockade_pick" | "blockade_wrong" | "blockade_made" | "finish_roll" | "finish_miss" | "finish_pick"} Cue */
/**
 * @typedef {object} Turn
 * @property {Color} color
 * @property {number} die
 * @property {Board} rolled
 * @property {Obstacle[]} obstacles
 * @property {string | null} move the one that the lesson is about
 * @property {Record<string, Board>} outcomes of every legal move
 * @property {Cue | null} before_roll
 * @property {Cue | null} before_move
 * @property {Cue | null} after_mistake
 * @typedef {{name: LessonName, start: Board, turns: Turn[]}} Lesson
 */

const LEARNER = "red";
// Milliseconds at normal speed. A newcomer is given longer than the table allows.
const TUMBLE_MS = 450;
const READ_MS = 1200;

class Practice {
  #die = new TumblingDie();
  #title = h("h2", { class: "headline", id: "status", tabindex: -1 });
  #cue = h("p", { class: "cue" });
  #choices = h("div", { class: "choices", role: "group", "aria-labelledby": "status" });
  #progress = h("p", { class: "practice-progress" });
  #onward = h("div", { class: "practice-onward" });
  #skip = h("a", { class: "button quiet", href: "#/" }, t("practice.skip"));
  #dieButton = h(
    "button",
    { type: "button", class: "die-button", "aria-keyshortcuts": "R Space", disabled: true },
    this.#die.node,
    h("span", { class: "unseen" }, t("table.roll_button")),
    h("kbd", { "aria-hidden": "true" }, t("common.key.space")),
  );
  #board;
  #card;
  #signal;

  /**
   * @param {import("../board/plan.js").Plan} plan
   * @param {AbortSignal} signal
   */
  constructor(plan, signal) {
    this.#signal = signal;
    const names = { [LEARNER]: t("common.you"), green: colorName("green") };
    this.#board = new BoardView(plan, { nearest: LEARNER, names });
    const words = h("div", { class: "status" }, this.#title, this.#cue);
    this.#card = h("div", { class: "turn" }, this.#dieButton, words, this.#choices);
    this.node = h(
      "div",
      { class: "practice" },
      topBar(this.#skip),
      h("div", { class: "practice-head" }, h("h1", {}, t("practice.title")), this.#progress),
      h("div", { class: "practice-board" }, this.#board.node),
      this.#card,
      h("div", { class: "practice-foot" }, h("small", {}, t("practice.note")), this.#onward),
    );
    ignoreSecondClicks(this.#board.node, this.#card);
    listenForKeys(this.node, signal);
  }

  async run() {
    // Kept with the history entry, so that a reload goes on from this lesson and a new visit does not.
    const first = Math.max(
      LESSONS.findIndex(({ name }) => name === history.state?.lesson),
      0,
    );
    for (const [index, lesson] of [...LESSONS.entries()].slice(first)) {
      history.replaceState({ lesson: lesson.name }, "");
      this.#progress.textContent = t("practice.progress", { number: index + 1, total: LESSONS.length });
      await this.#teach(lesson);
      if (lesson !== LESSONS.at(-1))
        await new Promise((next) => this.#offerOnward(button(t("practice.next"), next, { kind: "primary" })));
    }
    play("win");
    this.#skip.hidden = true;
    this.#offerOnward(h("a", { class: "button primary", href: "#/" }, t("practice.end")));
  }

  /** @param {Lesson} lesson */
  async #teach({ name, start, turns }) {
    this.node.dataset.lesson = name;
    this.#title.textContent = t(`practice.lesson.${name}.title`);
    fill(this.#onward);
    this.#board.plates.hush();
    for (const color of this.#board.layout.colors) this.#board.plates.setRoll(color, null);
    this.#board.show(start);
    for (const turn of turns) {
      await this.#roll(turn);
      if (turn.move) await this.#move(turn);
    }
    this.#say(t(`practice.lesson.${name}.done`));
  }

  /** @param {Turn} turn */
  async #roll({ color, die, obstacles, before_roll }) {
    const { plates } = this.#board;
    this.#prompt(before_roll);
    this.#card.dataset.color = color;
    plates.setTurn(color);
    this.#die.show(null);
    if (color === LEARNER) await this.#dieIsPressed();
    else await this.#pause();
    play("roll");
    await this.#die.tumble(die, TUMBLE_MS * pace());
    plates.setRoll(color, die);
    if (!obstacles.length) return;
    plates.say(color, obstacleLabels(obstacles)[0]);
    await this.#pause();
  }

  /** A move that misses the point is played out, and then taken back. @param {Turn} turn */
  async #move({ color, rolled, move: wanted, outcomes, before_move, after_mistake }) {
    this.#prompt(before_move);
    for (;;) {
      const move = color === LEARNER ? await this.#moveIsPicked(rolled.moves) : rolled.moves[0];
      await this.#board.animate(color, move, outcomes[move.text], { onBeat: play });
      if (move.text === wanted) return;
      this.#prompt(after_mistake);
      await this.#pause();
      this.#board.show(rolled);
    }
  }

  async #dieIsPressed() {
    this.#dieButton.disabled = false;
    this.#expect("roll", this.#dieButton);
    await new Promise((pressed) => this.#dieButton.addEventListener("click", pressed, { once: true }));
    this.#expect("", this.#title);
    this.#dieButton.disabled = true;
  }

  /** @param {Move[]} moves */
  async #moveIsPicked(moves) {
    /** @type {Move} */
    const move = await new Promise((pick) => {
      const buttons = offerMoves(this.#board, LEARNER, moves, pick);
      fill(this.#choices, buttons);
      this.#expect("move", buttons[0]);
    });
    this.#expect("", this.#title);
    fill(this.#choices);
    return move;
  }

  /** It stands clear of the die and the moves, so that it never appears under a finger. @param {HTMLElement} control */
  #offerOnward(control) {
    fill(this.#onward, control);
    this.#expect("onward", control);
  }

  /**
   * @param {string} action what the learner is to do now
   * @param {HTMLElement} control
   */
  #expect(action, control) {
    this.#card.dataset.expects = action;
    // Someone who has tabbed to Skip or to the settings is left there.
    if (!document.activeElement?.closest(".top-bar, dialog")) control.focus({ preventScroll: true });
  }

  /** @param {Cue | null} cue */
  #prompt(cue) {
    if (cue) this.#say(t(`practice.cue.${cue}`));
  }

  /** @param {string} words */
  #say(words) {
    if (words === this.#cue.textContent || this.#signal.aborted) return;
    this.#cue.textContent = words;
    announce(words);
  }

  /** It never ends once the learner has left, which stops the lesson. */
  #pause() {
    return new Promise((resume) => wait(READ_MS * pace()).then(() => this.#signal.aborted || resume(null)));
  }
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showPractice(root, signal) {
  const [plan] = await Promise.all([
    loadPlan("cross"),
    loadStyles("game/turn"),
    loadStyles("practice/practice"),
  ]);
  if (signal.aborted) return;
  withdrawOffer();
  const practice = new Practice(plan, signal);
  fill(root, practice.node);
  document.title = `${t("practice.title")} · ${t("common.product")}`;
  practice.run();
}
