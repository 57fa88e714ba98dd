// The form that sets a position up: each pawn's step, who plays, whose turn it is, open ramps, and the rules.

import { COLORS } from "../board/layout.js";
import { stepName } from "../board/spoken.js";
import { h, refill } from "../dom.js";
import { sentences } from "../format.js";
import { boardNameOf, presetOf, rulesOf, seated, setGame, switchesOf } from "../home/draft.js";
import { houseRulesButton } from "../home/rules-choice.js";
import { colorInSentence, colorName, colorsOf } from "../players.js";
import { button, segmented, select } from "../ui/controls.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";

/** @import { Draft } from "../home/draft.js" */
/** @import { Held } from "./placing.js" */
/**
 * @typedef {object} Edits
 * @property {(setup: Setup, edit?: string) => void} onSetup
 * @property {(rules: string, players: Color[], boardName: string) => unknown} onRules
 * @property {() => void} onHold
 */

/**
 * The rules and the players, in the form that the first screen's controls edit.
 * @param {RuleSet} ruleSet
 * @param {Color[]} players
 * @param {Catalog} catalog
 * @returns {Draft}
 */
function draftOf({ rules, switches }, players, { presets }) {
  const [named] = rules.split(",");
  const preset = Object.hasOwn(presets, named) ? named : "classic";
  const seats = Object.fromEntries(
    COLORS.map((color) => [color, players.includes(color) ? "human" : "none"]),
  );
  return {
    seats: /** @type {Draft["seats"]} */ (seats),
    benched: {},
    names: {},
    board: switches.board,
    preset: switches.board === "cross" ? preset : "classic",
    changes: Object.fromEntries(
      Object.entries(switches).filter(([name, value]) => value !== presets[preset][name]),
    ),
    ownDice: false,
  };
}

/** @type {Pick<Setup, "hand" | "held" | "again">} */
const NO_DICE = { hand: [], held: [], again: false };

/** @param {RuleSet} ruleSet */
export const hasShutRamps = ({ switches }) => switches.ramp === "after_capture";

export class Editor {
  /** The pawn that the nudges move. @type {Held | null} */
  held = null;
  /** Whether the next press on the board places it. */
  isLifted = false;
  #words = h("p", { role: "status" });
  #nudges = [-1, 1].map((by) =>
    button(by < 0 ? "−" : "+", () => this.#nudge(by), {
      kind: "nudge",
      "aria-label": by < 0 ? t("analysis.nudge_back") : t("analysis.nudge_on"),
    }),
  );
  #form = h("div", { class: "editor-form" });
  node = h("div", { class: "editor" }, h("div", { class: "placing" }, this.#words, this.#nudges), this.#form);
  /** What the form was built for. While that stays, its fields are kept, and so is the caret. */
  #shape = "";
  #catalog;
  #edits;
  /** @type {Setup} */
  #setup = { pawns: {}, turn: COLORS[0], opened: [], ...NO_DICE };
  #hasShutRamps = false;
  /** @type {Landmarks} */
  #landmarks = { yard: 0, start: 0, lap_end: 0, goal: 0, finish: 0, gap: 0 };

  /**
   * @param {Catalog} catalog
   * @param {Edits} edits
   */
  constructor(catalog, edits) {
    this.#catalog = catalog;
    this.#edits = edits;
  }

  /**
   * @param {Setup} setup
   * @param {RuleSet} ruleSet
   * @param {Landmarks} landmarks
   */
  show(setup, ruleSet, landmarks) {
    [this.#setup, this.#landmarks] = [setup, landmarks];
    this.#hasShutRamps = hasShutRamps(ruleSet);
    const shape = [ruleSet.rules, ...colorsOf(setup.pawns)].join(" ");
    if (shape !== this.#shape) {
      [this.#shape, this.held, this.isLifted] = [shape, null, false];
      this.#build(ruleSet);
    }
    for (const input of this.#form.querySelectorAll("input")) {
      const { color, index } = input.dataset;
      if (input.type === "radio") input.checked = input.value === setup.turn;
      if (input.name === "opened") input.checked = setup.opened.some((each) => each === input.value);
      if (!index) continue;
      const step = setup.pawns[/** @type {Color} */ (color)]?.[Number(index)];
      if (input !== document.activeElement || (input.value && input.valueAsNumber !== step))
        input.value = String(step);
      input.classList.toggle("held", this.held?.color === color && this.held?.index === Number(index));
    }
    this.#describeHeld();
  }

  get heldStep() {
    return this.held ? this.#setup.pawns[this.held.color]?.[this.held.index] : undefined;
  }

  /**
   * @param {Held} pawn
   * @param {number} step
   */
  place({ color, index }, step) {
    const steps = [...(this.#setup.pawns[color] ?? [])];
    if (steps[index] === step) return;
    steps[index] = step;
    this.#edits.onSetup(
      { ...this.#setup, pawns: { ...this.#setup.pawns, [color]: steps } },
      `${color} ${index}`,
    );
  }

  get #lastStep() {
    return this.#hasShutRamps ? this.#landmarks.gap : this.#landmarks.finish;
  }

  /** @param {number} step */
  #onBoard = (step) => Math.min(Math.max(Math.round(step), this.#landmarks.yard), this.#lastStep);

  /** Along the pawn's way, which leads past a shut ramp and round again. @param {number} by */
  #nudge(by) {
    if (!this.held) return;
    const { yard, start, lap_end, finish, gap } = this.#landmarks;
    const isShut = this.#hasShutRamps && !this.#setup.opened.includes(this.held.color);
    const from = this.heldStep ?? yard;
    let step = Math.min(Math.max(from + by, yard), finish);
    if (from === gap) step = by > 0 ? start : lap_end;
    else if (isShut && from === lap_end && by > 0) step = gap;
    this.place(this.held, step);
  }

  /** @param {Color[]} players */
  #rampBoxes(players) {
    const boxes = players.map((color) =>
      h(
        "label",
        {},
        h("input", {
          type: "checkbox",
          name: "opened",
          value: color,
          "data-key": `opened-${color}`,
          onchange: (event) => {
            const isOpen = (/** @type {Color} */ each) =>
              each === color ? event.target.checked : this.#setup.opened.includes(each);
            this.#edits.onSetup({ ...this.#setup, opened: players.filter(isOpen) });
          },
        }),
        emblem(color),
        h("span", { class: "unseen" }, colorName(color)),
      ),
    );
    return h("fieldset", { class: "open-ramps" }, h("legend", {}, t("analysis.open_ramps")), boxes);
  }

  #describeHeld() {
    const step = this.heldStep;
    let words = t("analysis.pick_pawn");
    if (this.held && step !== undefined) {
      const [color, place] = [colorName(this.held.color), stepName(step, this.#landmarks)];
      words = this.isLifted ? t("analysis.pick_square") : t("analysis.held", { color, place });
    }
    if (words !== this.#words.textContent) this.#words.textContent = words;
    for (const nudge of this.#nudges) nudge.disabled = step === undefined;
  }

  /** @param {RuleSet} ruleSet */
  #build(ruleSet) {
    const catalog = this.#catalog;
    const players = colorsOf(this.#setup.pawns);
    const draft = draftOf(ruleSet, players, catalog);
    const { yard, finish, gap } = this.#landmarks;
    /** @param {() => unknown} edit */
    const change = (edit) => {
      edit();
      this.#edits.onRules(rulesOf(draft, catalog), seated(draft), boardNameOf(draft));
    };
    /** @param {string} preset */
    const onPreset = (preset) => change(() => ((draft.changes = {}), setGame(draft, catalog, preset)));
    /** @type {[string, string][]} */
    const presets = Object.keys(catalog.presets).map((name) => [name, t(`home.preset.${name}.label`)]);
    /** @type {[Color, Node[]][]} */
    const turns = players.map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, colorName(color))],
    ]);
    const seats = switchesOf(draft, catalog).board === "cross" ? COLORS : catalog.boards[draft.board].colors;
    const rows = seats.map((color) => {
      const plays = players.includes(color);
      const box = h("input", {
        type: "checkbox",
        checked: plays,
        disabled: plays && players.length <= 2,
        "data-key": `plays-${color}`,
        onchange: (event) => change(() => (draft.seats[color] = event.target.checked ? "human" : "none")),
      });
      return h(
        "div",
        { class: "pawn-row", "data-color": color },
        h("label", {}, box, emblem(color), h("span", {}, colorName(color))),
        this.#setup.pawns[color]?.map((_, index) => this.#stepField({ color, index })),
      );
    });
    const clear = () => {
      const pawns = Object.fromEntries(
        players.map((color) => [color, this.#setup.pawns[color]?.map(() => yard)]),
      );
      this.#edits.onSetup({ ...this.#setup, pawns, opened: [], ...NO_DICE });
    };
    refill(
      this.#form,
      segmented(
        t("analysis.turn"),
        turns,
        this.#setup.turn,
        (turn) => this.#edits.onSetup({ ...this.#setup, turn }, "turn"),
        "turns",
      ),
      h(
        "div",
        { class: "row halves" },
        select(presets, presetOf(draft), onPreset, { "aria-label": t("common.rules"), "data-key": "preset" }),
        houseRulesButton(draft, catalog, change),
      ),
      this.#hasShutRamps && this.#rampBoxes(players),
      h(
        "fieldset",
        { class: "pawn-rows" },
        h("legend", {}, t("analysis.pawns")),
        h(
          "small",
          {},
          sentences([
            t("analysis.steps_help", { yard, finish }),
            this.#hasShutRamps && t("analysis.gap_help", { gap }),
          ]),
        ),
        rows,
      ),
      button(t("analysis.clear"), clear, { icon: "again", "data-key": "clear" }),
    );
  }

  /** @param {Held} pawn */
  #stepField(pawn) {
    const { color, index } = pawn;
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "number",
      inputmode: "numeric",
      min: this.#landmarks.yard,
      max: this.#lastStep,
      "data-color": color,
      "data-index": index,
      "data-key": `${color}-${index}`,
      "aria-label": t("analysis.pawn", { color: colorInSentence(color), number: index + 1 }),
      onfocus: () => {
        this.held = pawn;
        this.#edits.onHold();
        input.select();
      },
      oninput: () => input.value && this.place(pawn, this.#onBoard(input.valueAsNumber)),
      onblur: () => (input.value = String(this.#setup.pawns[color]?.[index])),
    });
    return input;
  }
}
