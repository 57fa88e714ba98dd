// A puzzle: find the best move. The figures and the reasons stay hidden until it has been tried.

import { analysisAddress } from "../analysis/address.js";
import { ranking } from "../analysis/ranking.js";
import { BoardView } from "../board/board.js";
import { offerMoves } from "../board/move-buttons.js";
import { loadPlan } from "../board/plan.js";
import { fill, h, loadStyles } from "../dom.js";
import { sentences } from "../format.js";
import { listenForKeys } from "../game/keys.js";
import { faceName } from "../game/narration.js";
import { play } from "../game/sound.js";
import { colorInSentence, colorName, colorsOf } from "../players.js";
import { rulesName } from "../rules/name.js";
import { pace, wait } from "../settings.js";
import { button, ignoreSecondClicks } from "../ui/controls.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { goToNext, levelName, showChooser, themeName } from "./chooser.js";
import { loadCollection } from "./collection.js";
import { changeProgress, dayOf, daysInARow, noteDailySolved, noteTry, progress } from "./progress.js";

/** @import { Answer, Collection, Puzzle } from "./collection.js" */
/** @typedef {{id: string, tried: string[], outcome: "solved" | "shown" | null}} Attempt */

/** At normal speed, how long a move that was tried stays on the board. */
const LOOK_MS = 600;

class PuzzleScreen {
  #title = h("h2", { id: "status", tabindex: -1 });
  #detail = h("p", { class: "detail" });
  #choices = h("div", { class: "choices", role: "group", "aria-labelledby": "status" });
  #answer = h("div", { class: "puzzle-answer" });
  #streak = h("p", { class: "puzzle-streak" });
  #isMoving = false;
  #puzzle;
  #moves;
  #day;
  #isDaily;
  #signal;
  #board;
  #card;
  #next;
  /** @type {Attempt} */
  #attempt;

  /**
   * @param {Collection} collection
   * @param {Puzzle} puzzle
   * @param {import("../board/plan.js").Plan} plan
   * @param {number} day
   * @param {AbortSignal} signal
   */
  constructor(collection, puzzle, plan, day, signal) {
    const { id, ruleSet, pawns, turn, die, level, ranked } = (this.#puzzle = puzzle);
    this.#day = day;
    this.#isDaily = collection.daily(day).id === id;
    this.#signal = signal;
    this.#attempt = this.#earlierAttempt();
    // In the order of play, which says nothing of the answer.
    this.#moves = ranked.map(({ move }) => move).sort((a, b) => a.start - b.start);
    const names = Object.fromEntries(colorsOf(pawns).map((color) => [color, colorName(color)]));
    this.#board = new BoardView(plan, { rules: ruleSet, nearest: turn, names });
    const words = h("div", { class: "status" }, this.#title, this.#detail);
    this.#card = h("div", { class: "turn", "data-color": turn }, dieFace(die, turn), words, this.#choices);
    this.#next = button(t("puzzles.next"), () => goToNext(collection, id));
    const rules = `#/rules/${encodeURIComponent(ruleSet.rules)}/${colorsOf(pawns)}`;
    const about = h(
      "div",
      { class: "puzzle-about" },
      h("span", { class: "grade" }, levelName(level)),
      h("a", { class: "study-rules", href: rules }, rulesName(ruleSet.rules)),
      this.#streak,
    );
    const choose = button(t("puzzles.choose"), () => showChooser(collection, id));
    this.node = h(
      "div",
      { class: "study puzzle", "data-puzzle": id },
      topBar(h("h1", {}, this.#isDaily ? t("puzzles.daily") : t("puzzles.title"))),
      h("div", { class: "study-board" }, this.#board.node),
      h("div", { class: "study-panel" }, this.#card, this.#answer, about),
      h("div", { class: "puzzle-foot row halves" }, choose, this.#next),
    );
    ignoreSecondClicks(this.node);
    listenForKeys(this.node, signal);
    this.#draw();
  }

  /** It outlasts a reload, and a visit to the analysis board. @returns {Attempt} */
  #earlierAttempt() {
    const { id } = this.#puzzle;
    if (history.state?.attempt?.id === id) return history.state.attempt;
    const { solvedDay, shownDay } = progress();
    const today = solvedDay === this.#day ? "solved" : shownDay === this.#day ? "shown" : null;
    return { id, tried: [], outcome: this.#isDaily ? today : null };
  }

  #draw() {
    const { pawns, turn, blockades } = this.#puzzle;
    const { outcome } = this.#attempt;
    this.#board.show({ pawns, turn, blockades });
    this.#card.dataset.expects = outcome ? "" : "move";
    this.node.dataset.outcome = outcome ?? "";
    this.#next.classList.toggle("primary", Boolean(outcome));
    this.#streak.textContent = this.#streakWords();
    if (outcome) this.#reveal();
    else this.#ask();
  }

  #streakWords() {
    return this.#isDaily
      ? t("puzzles.streak.days", { number: daysInARow(this.#day) })
      : t("puzzles.streak.run", { number: progress().run });
  }

  #ask() {
    const { turn, die } = this.#puzzle;
    const { tried } = this.#attempt;
    const buttons = offerMoves(this.#board, turn, this.#moves, (move) => this.#try(move));
    for (const each of buttons) if (tried.includes(each.dataset.move ?? "")) each.ariaDisabled = "true";
    this.#title.textContent = tried.length ? t("puzzles.wrong") : t("puzzles.find");
    this.#detail.textContent = tried.length
      ? t("puzzles.try_again")
      : t("puzzles.situation", { color: colorInSentence(turn), die: faceName(die) });
    fill(this.#choices, buttons);
    fill(this.#answer, tried.length > 0 && button(t("puzzles.show"), () => this.#giveUp(), { icon: "bulb" }));
  }

  #reveal() {
    const { turn, ranked, games, themes, ruleSet, position } = this.#puzzle;
    const board = this.#board;
    fill(this.#choices); // first, since a button that loses the focus clears the board's preview
    const list = ranking(ranked, { board, color: turn, moves: this.#moves });
    /** @param {Move | null} move */
    const select = (move) =>
      list.querySelector(/** @type {"button"} */ (`[data-move="${move?.text}"]`))?.click();
    board.offer(turn, this.#moves, select, select);
    select(ranked[0].move);
    this.#title.textContent = this.#attempt.outcome === "solved" ? t("puzzles.right") : t("puzzles.answer");
    this.#detail.textContent = this.#isDaily ? this.#streakWords() : themes.map(themeName).join(" · ");
    this.#streak.textContent = this.#isDaily ? themes.map(themeName).join(" · ") : this.#streakWords();
    fill(
      this.#answer,
      list,
      h("small", {}, t("puzzles.figures", { games })),
      h(
        "a",
        { class: "button", href: analysisAddress(ruleSet.rules, position) },
        icon("chart"),
        t("puzzles.analyse"),
      ),
    );
  }

  /** @param {Move} move */
  async #try(move) {
    const { id, turn, pawns, ranked } = this.#puzzle;
    const { tried } = this.#attempt;
    if (this.#isMoving || tried.includes(move.text)) return;
    const answer = /** @type {Answer} */ (ranked.find((each) => each.move === move));
    const isRight = answer === ranked[0];
    // Noted before it is acted out, so that a reload takes nothing back.
    noteTry(id, isRight);
    if (isRight && this.#isDaily) noteDailySolved(this.#day);
    this.#keep({ id, tried: [...tried, move.text], outcome: isRight ? "solved" : null });
    this.#isMoving = true;
    const after = /** @type {Board} */ ({
      ...answer.after,
      pawns: { ...pawns, ...answer.after.pawns },
      turn,
    });
    await this.#board.animate(turn, move, after, { onBeat: play });
    await wait(LOOK_MS * pace());
    this.#isMoving = false;
    if (this.#signal.aborted) return;
    if (isRight) play("finish");
    this.#tell();
  }

  #giveUp() {
    if (this.#isMoving) return;
    if (this.#isDaily) changeProgress({ shownDay: this.#day });
    this.#keep({ ...this.#attempt, outcome: "shown" });
    this.#tell();
  }

  /** @param {Attempt} attempt */
  #keep(attempt) {
    this.#attempt = attempt;
    history.replaceState({ attempt }, "");
  }

  #tell() {
    this.#draw();
    this.#title.focus();
    announce(sentences([this.#title.textContent ?? "", this.#detail.textContent ?? ""]));
  }
}

/**
 * @param {HTMLElement} root
 * @param {string | undefined} id Without one, it is today's.
 * @param {AbortSignal} signal
 */
export async function showPuzzles(root, id, signal) {
  const styles = ["game/turn", "coach/coach", "analysis/study", "puzzles/puzzles"];
  const [collection] = await Promise.all([loadCollection(), ...styles.map((name) => loadStyles(name))]);
  const day = dayOf();
  const listed = id ? collection.all.find((each) => each.id === id) : collection.daily(day);
  if (!listed) throw new Error(t("common.no_such_page"));
  const puzzle = await collection.open(listed);
  const plan = await loadPlan(puzzle.ruleSet.board_name);
  if (signal.aborted) return;
  fill(root, new PuzzleScreen(collection, puzzle, plan, day, signal).node);
  document.title = `${t("puzzles.title")} · ${t("common.product")}`;
}
