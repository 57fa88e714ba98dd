// The form that sets up a game. Play works with nothing chosen.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/home.js";
import { COLORS } from "../board/layout.js";
import { h, refill } from "../dom.js";
import { button, segmented, toggle } from "../ui/controls.js";
import { emblem, icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import {
  createGame,
  loadDraft,
  modeOf,
  ownColor,
  reseat,
  rulesOf,
  saveDraft,
  seated,
  setSwitch,
  turnTable,
} from "./draft.js";
import { seatRows } from "./seat-rows.js";

const COUNTS = ["2", "3", "4"];

/** @param {Catalog} catalog */
export function createSetup(catalog) {
  const draft = loadDraft(catalog);
  const play = guarded(() => createGame(draft, { rules: rulesOf(draft) }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    play();
  };
  const form = h("form", { class: "card stack setup", "aria-label": text.setUp, onsubmit });

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    saveDraft(draft);
    render();
  }

  /** @param {string} preset */
  function choosePreset(preset) {
    const { may_pass } = draft.changes;
    Object.assign(draft, { preset, changes: may_pass ? { may_pass } : {} });
    const needsAll = catalog.presets[preset].teams === "true" && seated(draft).length < COLORS.length;
    if (needsAll) reseat(draft, modeOf(draft), COLORS.length);
  }

  async function pickRules() {
    (await import("../rules/picker.js")).showPicker(draft, catalog, change);
  }

  function colorChoice() {
    const own = ownColor(draft);
    if (!own) return null;
    /** @type {[Color, Node[]][]} */
    const colors = COLORS.map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, common.colors[color])],
    ]);
    return segmented(
      text.yourColor,
      colors,
      own,
      (to) => change(() => turnTable(draft, own, to)),
      "inline colors",
    );
  }

  function players() {
    const [mode, count] = [modeOf(draft), seated(draft).length];
    /** @type {[string, import("../dom.js").Child[]][]} */
    const modes = [
      ["bots", [icon("robot"), text.modes.bots]],
      ["together", [icon("screen"), text.modes.together]],
      ["online", [icon("people"), text.modes.online]],
    ];
    const counts = COUNTS.map((n) => /** @type {[string, string]} */ ([n, n]));
    const onSeat = () => change(() => {});
    return [
      segmented(
        text.mode,
        modes,
        mode,
        (to) => change(() => reseat(draft, to, Math.max(count, 2))),
        "bare modes",
      ),
      segmented(
        text.players,
        counts,
        `${count}`,
        (to) => change(() => reseat(draft, mode, Number(to))),
        "inline",
      ),
      colorChoice(),
      seatRows(draft, COLORS, catalog, { mayBeEmpty: true, onSeat, onName: () => saveDraft(draft) }),
    ];
  }

  function rules() {
    const presets = Object.keys(catalog.presets).map(
      (name) => /** @type {[string, string]} */ ([name, text.presetName(name)]),
    );
    const mayPass = (draft.changes.may_pass ?? catalog.presets[draft.preset].may_pass) === "true";
    const houseRules = text.houseRules(Object.keys(draft.changes).length);
    return [
      h(
        "div",
        { class: "presets" },
        segmented(text.rules, presets, draft.preset, (preset) => change(() => choosePreset(preset)), "bare"),
        h("small", {}, text.presets[draft.preset]),
      ),
      toggle(text.mayPass, mayPass, (on) => change(() => setSwitch(draft, catalog, "may_pass", String(on)))),
      modeOf(draft) !== "online" &&
        toggle(text.ownDice, draft.ownDice, (on) => change(() => (draft.ownDice = on))),
      h(
        "div",
        { class: "row halves" },
        button(houseRules, pickRules, { icon: "settings", "data-key": "house" }),
        h(
          "a",
          { class: "button", href: `#/rules/${encodeURIComponent(rulesOf(draft))}` },
          icon("book"),
          text.howTo,
        ),
      ),
    ];
  }

  function render() {
    const label = modeOf(draft) === "online" ? text.openRoom : text.play;
    refill(
      form,
      players(),
      rules(),
      h("button", { class: "button primary large play" }, icon("play"), label),
    );
  }

  render();
  return form;
}
