// The analysis board: set up any position, see the coach's ranking, and try a line.

import { getCatalog, request } from "../api.js";
import { BoardView } from "../board/board.js";
import { loadPlan } from "../board/plan.js";
import { isPastLap } from "../board/steps.js";
import { fill, h, loadStyles } from "../dom.js";
import { sentences } from "../format.js";
import { entrySentence } from "../game/narration.js";
import { play } from "../game/sound.js";
import { colorName, colorsOf } from "../players.js";
import { isKnown, refusalSentence } from "../refusals.js";
import { rulesName } from "../rules/name.js";
import { settings } from "../settings.js";
import { button, iconButton, segmented } from "../ui/controls.js";
import { announce, explain } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { onlyInEnglish, t } from "../wording.js";
import { Editor, hasShutRamps } from "./editor.js";
import { Line } from "./line.js";
import { headline, MovesPanel, subject } from "./moves-panel.js";
import { placeByPointer } from "./placing.js";

/** @import { Stop } from "./line.js" */
/** @import { Plan } from "../board/plan.js" */
/** @typedef {{reading: Reading, plan: Plan}} Loaded */

/** @param {Setup} setup */
function notation({ pawns, turn, held, hand, again, opened }) {
  const steps = colorsOf(pawns).map((color) => `${color}:${[...(pawns[color] ?? [])].sort((a, b) => a - b)}`);
  const fields = Object.entries({ turn: [turn], held, die: hand, again: again ? [1] : [], open: opened });
  return [...steps, ...fields.flatMap(([name, values]) => (values.length ? `${name}:${values}` : []))].join(
    " ",
  );
}

/**
 * The like step on another board. Past the lap, it keeps its distance from the finish.
 * @type {(step: number, from: Landmarks, to: Landmarks) => number}
 */
const carried = (step, from, to) =>
  isPastLap(step, from)
    ? Math.max(step + to.finish - from.finish, to.lap_end + 1)
    : step === from.gap
      ? to.gap
      : Math.min(step, to.lap_end);

/**
 * @param {Stop} stop
 * @returns {Promise<Loaded>}
 */
async function load({ rules, position }, fit = false) {
  /** @type {Reading} */
  const reading = await request("internal/position", { json: { rules, position, fit } });
  return { reading, plan: await loadPlan(reading.rule_set.board_name) };
}

/**
 * Ring the pawns on the square that a problem names, if it names one.
 * @param {BoardView} view
 * @param {Record<string, any>} values the problem's
 */
function markFault({ node, layout }, { square, color, step }) {
  const { track, landmarks } = layout.geometry;
  if (square === undefined && !(step <= landmarks.finish)) return;
  const at = String(square === undefined ? layout.point(color, step) : layout.placed(track[square]));
  for (const { dataset, classList } of node.querySelectorAll(/** @type {"div"} */ (".pawn"))) {
    const own = layout.point(/** @type {Color} */ (dataset.color), Number(dataset.step));
    classList.toggle("at-fault", String(own) === at);
  }
}

class Analysis {
  #stage = h("div", { class: "study-board" });
  #problem = h("div", { class: "study-problem", role: "alert" });
  #rules = h("a", { class: "study-rules" });
  #back = iconButton("undo", t("analysis.back"), () => this.#step(-1));
  #forward = iconButton("redo", t("analysis.forward"), () => this.#step(1));
  #moves = new MovesPanel({
    onRoll: (die) => this.#roll(die),
    onStep: (step) => this.#play(step),
    onGoTo: (index) => this.#step(index - this.#line.index),
  });
  #isEditing = false;
  /** Counts changes of position, so that an answer about an earlier one is dropped. */
  #asked = 0;
  /** The count that the screen shows. While it lags, a press would act on a position that has gone. */
  #shown = 0;
  #rolling = Promise.resolve();
  #drawnFor = "";
  #putDown = () => {};
  #line;
  #editor;
  #tabs;
  #panel;
  #reading;
  #setup;
  #view;

  /**
   * @param {Line} line
   * @param {Loaded} loaded
   * @param {Catalog} catalog
   * @param {AbortSignal} signal
   */
  constructor(line, loaded, catalog, signal) {
    this.#line = line;
    this.#reading = loaded.reading;
    this.#setup = loaded.reading.setup;
    this.#view = this.#viewFor(loaded);
    this.#editor = new Editor(catalog, {
      onSetup: (setup, edit) => this.#edit(setup, edit),
      onRules: (rules, players, boardName) => this.#changeRules(rules, players, boardName),
      onHold: () => this.#putDown(),
    });
    /** @type {[string, string][]} */
    const modes = [
      ["moves", t("analysis.moves")],
      ["setup", t("analysis.set_up")],
    ];
    this.#tabs = segmented(t("analysis.title"), modes, "moves", (mode) => this.#switchTo(mode), "bare");
    const body = [this.#moves.node, this.#editor.node, this.#rules];
    this.#panel = h("div", { class: "study-panel" }, body);
    this.node = h(
      "div",
      { class: "study analysis" },
      topBar(h("h1", {}, t("analysis.title"))),
      this.#stage,
      h("div", { class: "study-tools" }, this.#tabs, this.#back, this.#forward),
      this.#panel,
      this.#problem,
    );
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#take(loaded);
  }

  /** @param {Loaded} loaded */
  #viewFor({ reading: { rule_set, setup }, plan }) {
    const { colors } = plan.geometry;
    const nearest = (this.#line.nearest ??= setup.turn);
    const view = new BoardView(plan, {
      rules: rule_set,
      nearest: colors.includes(nearest) ? nearest : colors[0],
    });
    this.#drawnFor = `${rule_set.rules} ${rule_set.board_name}`;
    this.#putDown = placeByPointer(view, {
      setup: () => (this.#isEditing ? this.#setup : null),
      hasGap: hasShutRamps(rule_set),
      onLift: (pawn) => {
        this.#editor.held = pawn ?? this.#editor.held;
        this.#editor.isLifted = Boolean(pawn);
        if (pawn) this.#panel.scrollTop = 0; // where the nudges are
        if (this.#isEditing) this.#drawSetup();
      },
      onPlace: (pawn, step) => this.#editor.place(pawn, step),
    });
    // No colour is the reader's here.
    for (const label of view.node.querySelectorAll(".partner")) label.remove();
    if (rule_set.switches.teams === "true") view.plates.showPartners(null);
    fill(this.#stage, view.node);
    return view;
  }

  /** Ask about the line's current position, and show it. */
  async #refresh(loading = load(this.#line.current)) {
    const asked = ++this.#asked;
    this.#showLine();
    try {
      const loaded = await loading;
      if (asked === this.#asked) this.#take(loaded);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#moves.node.hidden = true;
      fill(
        this.#problem,
        h("p", {}, explain(error)),
        button(t("common.try_again"), () => this.#refresh()),
      );
    }
  }

  /** @param {Loaded} loaded */
  #take(loaded) {
    const { rule_set, position, setup, problem, board } = (this.#reading = loaded.reading);
    const stop = this.#line.current;
    this.#shown = this.#asked;
    // The answer's pawns are sorted, which would move them from one field to another.
    if (notation(setup) !== notation(this.#setup)) this.#setup = setup;
    if (!problem || !stop.position) Object.assign(stop, { rules: rule_set.rules, position });
    if (this.#drawnFor !== `${rule_set.rules} ${rule_set.board_name}`) this.#view = this.#viewFor(loaded);
    this.#line.save();
    this.#rules.textContent = rulesName(rule_set.rules);
    this.#rules.href = `#/rules/${encodeURIComponent(rule_set.rules)}/${colorsOf(setup.pawns)}`;
    this.#showLine();
    this.#showProblem();
    if (!board) this.#isEditing = true;
    this.#draw();
  }

  #showLine() {
    const { index, stops } = this.#line;
    this.#back.ariaDisabled = String(index === 0);
    this.#forward.ariaDisabled = String(index === stops.length - 1);
  }

  #showProblem() {
    const { problem, position, rule_set } = this.#reading;
    if (!problem) return fill(this.#problem);
    const stop = this.#line.current;
    const shown = { rules: rule_set.rules, position };
    const isDrawn = stop.position === position && stop.rules === shown.rules;
    const accept = () => {
      this.#line.add(shown);
      this.#tabs.querySelector(/** @type {"input"} */ (":checked"))?.focus();
      return this.#refresh();
    };
    const why = isKnown(problem) ? refusalSentence(problem) : onlyInEnglish(problem.error);
    fill(
      this.#problem,
      h("p", {}, h("b", {}, t("analysis.impossible")), " ", why),
      !isDrawn && button(t("analysis.use_shown"), accept),
    );
  }

  #draw() {
    const { board, setup } = this.#reading;
    const isEditing = this.#isEditing;
    for (const tab of this.#tabs.querySelectorAll("input")) {
      tab.checked = (tab.value === "setup") === isEditing;
      tab.disabled = tab.value === "moves" && !board;
    }
    this.node.dataset.mode = isEditing ? "setup" : "moves";
    this.node.dataset.position = this.#line.current.position;
    this.#moves.node.hidden = isEditing;
    this.#editor.node.hidden = !isEditing;
    if (isEditing || !board) return this.#drawSetup();
    const { entry } = this.#line.current;
    this.#drawPawns(
      board,
      entry?.move && (board.hand || !setup.hand.length) ? { color: entry.color, move: entry.move } : null,
    );
    this.#moves.show(this.#reading, board, this.#view, this.#line);
  }

  #drawSetup() {
    const { board, rule_set, setup, problem } = this.#reading;
    const isChecked = notation(setup) === notation(this.#setup);
    const blockades = (isChecked && board?.blockades) || [];
    const { pawns, turn, opened } = this.#setup;
    const shut = hasShutRamps(rule_set) ? colorsOf(pawns).filter((color) => !opened.includes(color)) : [];
    this.#drawPawns({ pawns, turn, blockades, shut });
    if (isChecked && problem) markFault(this.#view, problem.values);
    const editor = this.#editor;
    editor.show(this.#setup, rule_set, this.#view.landmarks);
    const held = `.pawn[data-color="${editor.held?.color}"][data-step="${editor.heldStep}"]`;
    [...this.#view.node.querySelectorAll(held)].at(-1)?.classList.add(editor.isLifted ? "lifted" : "held");
  }

  /** @type {BoardView["show"]} */
  #drawPawns = (board, last) => {
    const { plates, layout } = this.#view;
    const { pawns, turn, hand, held } = this.#setup;
    plates.setPlayers(Object.fromEntries(colorsOf(pawns).map((color) => [color, colorName(color)])), {});
    for (const color of layout.colors) plates.setRoll(color, color === turn ? [...held, ...hand] : null);
    this.#view.show(board, last);
  };

  /** @param {string} mode */
  #switchTo(mode) {
    this.#isEditing = mode === "setup";
    this.#putDown();
    this.#draw();
    this.#panel.scrollTop = 0;
  }

  /** It is drawn at once, and checked afterwards. @type {(setup: Setup, edit?: string) => void} */
  #edit = (setup, edit) => {
    this.#setup = setup;
    this.#line.add({ rules: this.#reading.rule_set.rules, position: notation(setup), edit });
    this.#drawSetup();
    this.#refresh();
  };

  /**
   * @param {string} rules
   * @param {Color[]} players
   * @param {string} boardName
   */
  #changeRules(rules, players, boardName) {
    const [setup, from, asked] = [this.#setup, this.#view.landmarks, this.#asked + 1];
    const { pawns, turn, opened } = setup;
    const loading = loadPlan(boardName).then(async ({ geometry: { landmarks } }) => {
      /** @param {Color} color */
      const stepsOf = (color) => (pawns[color] ?? [from.yard]).map((step) => carried(step, from, landmarks));
      const position = notation({
        ...setup,
        pawns: Object.fromEntries(players.map((color) => [color, stepsOf(color)])),
        turn: players.includes(turn) ? turn : players[0],
        opened: opened.filter((color) => players.includes(color)),
      });
      const loaded = await load({ rules, position }, true);
      const { rule_set, position: fitted } = loaded.reading;
      if (asked === this.#asked) this.#line.add({ rules: rule_set.rules, position: fitted });
      return loaded;
    });
    return this.#refresh(loading);
  }

  /** @param {number | null} die */
  #roll(die) {
    const { rolls, before_roll, board } = this.#reading;
    if (board?.hand) return this.#addDie(die);
    if (!before_roll || (this.#shown !== this.#asked && !this.#line.current.rolls)) return;
    const known = this.#line.current.rolls ?? [before_roll, ...rolls];
    this.#line.amend({ position: known[die ?? 0], rolls: known });
    this.#refresh();
  }

  /** Each press builds on the answer to the one before, so they wait in line. @param {number | null} die */
  #addDie(die) {
    this.#rolling = this.#rolling.then(() => {
      const { rolls, before_roll, setup } = this.#reading;
      if (!before_roll || this.#shown !== this.#asked) return;
      const [stop, position] = [this.#line.current, die ? rolls[die - 1] : before_roll];
      // Other dice in place of those that a move has left make a new position, not a line of play.
      if (stop.entry && setup.hand.length && !stop.isRolled) this.#line.add({ rules: stop.rules, position });
      else this.#line.amend({ position, isRolled: true });
      return this.#refresh();
    });
  }

  /** @param {Onward} step */
  async #play({ board, ...entry }) {
    if (this.#shown !== this.#asked) return;
    const [view, dice] = [this.#view, this.#reading.setup.hand];
    const next = { rules: this.#reading.rule_set.rules, position: board.position ?? "", entry };
    this.#line.add(next);
    const moving = entry.move && view.animate(entry.color, entry.move, board, { onBeat: play });
    await this.#refresh(Promise.all([load(next), moving]).then(([loaded]) => loaded));
    this.#panel.scrollTop = 0;
    announce(
      sentences([entrySentence(subject(entry.color), entry, view.landmarks, {}, dice), this.#headline()]),
    );
  }

  /** @param {number} by */
  async #step(by) {
    const index = this.#line.index + by;
    if (!by || !this.#line.stops[index]) return;
    this.#line.goTo(index);
    await this.#refresh();
    announce(this.#headline());
  }

  #headline() {
    const { board, setup } = this.#reading;
    return board ? headline(board, setup) : "";
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = /** @type {Element} */ (event.target).closest("input, select, dialog");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.#putDown();
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) this.#step(document.dir === "rtl" ? -by : by);
    else if (
      /^[1-6]$/.test(event.key) &&
      settings.shortcuts &&
      !this.#isEditing &&
      this.#reading.rolls.length
    )
      this.#roll(Number(event.key));
  }
}

/**
 * @param {HTMLElement} root
 * @param {string[]} parts of the address: the rules and the position
 * @param {AbortSignal} signal
 */
export async function showAnalysis(root, [rules, position], signal) {
  const line = new Line({ rules: rules || undefined, position: position || undefined }, signal);
  const [loaded, catalog] = await Promise.all([
    load(line.current, Boolean(rules) && !position),
    getCatalog(),
    ...["coach/coach", "analysis/study", "analysis/analysis"].map((name) => loadStyles(name)),
  ]);
  if (signal.aborted) return;
  fill(root, new Analysis(line, loaded, catalog, signal).node);
  document.title = `${t("analysis.title")} · ${t("common.product")}`;
}
