// The form that sets up a game. Play works with nothing chosen.

import { COLORS } from "../board/layout.js";
import { h, refill } from "../dom.js";
import { colorName } from "../players.js";
import { button, segmented, toggle } from "../ui/controls.js";
import { emblem, icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { formatNumber, t, withWording } from "../wording.js";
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
  const form = h("form", { class: "card stack setup", "aria-label": t("home.set_up"), onsubmit });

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
    (await withWording(import("../rules/picker.js"), "switch")).showPicker(draft, catalog, change);
  }

  function colorChoice() {
    const own = ownColor(draft);
    if (!own) return null;
    /** @type {[Color, Node[]][]} */
    const colors = COLORS.map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, colorName(color))],
    ]);
    return segmented(
      t("home.your_color"),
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
      ["bots", [icon("robot"), t("home.modes.bots")]],
      ["together", [icon("screen"), t("home.modes.together")]],
      ["online", [icon("people"), t("home.modes.online")]],
    ];
    const counts = COUNTS.map((n) => /** @type {[string, string]} */ ([n, formatNumber(Number(n))]));
    const onSeat = () => change(() => {});
    return [
      segmented(
        t("home.mode"),
        modes,
        mode,
        (to) => change(() => reseat(draft, to, Math.max(count, 2))),
        "bare modes",
      ),
      segmented(
        t("home.players"),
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
      (name) => /** @type {[string, string]} */ ([name, t(`home.preset.${name}.label`)]),
    );
    const mayPass = (draft.changes.may_pass ?? catalog.presets[draft.preset].may_pass) === "true";
    const changed = Object.keys(draft.changes).length;
    const houseRules = changed ? t("home.house_rules", { changed }) : t("common.house_rules");
    return [
      h(
        "div",
        { class: "presets" },
        segmented(
          t("home.rules"),
          presets,
          draft.preset,
          (preset) => change(() => choosePreset(preset)),
          "bare",
        ),
        h("small", {}, t(`home.preset.${draft.preset}.help`)),
      ),
      toggle({ label: t("home.may_pass.label"), help: t("home.may_pass.help") }, mayPass, (on) =>
        change(() => setSwitch(draft, catalog, "may_pass", String(on))),
      ),
      modeOf(draft) !== "online" &&
        toggle({ label: t("home.own_dice.label"), help: t("home.own_dice.help") }, draft.ownDice, (on) =>
          change(() => (draft.ownDice = on)),
        ),
      h(
        "div",
        { class: "row halves" },
        button(houseRules, pickRules, { icon: "settings", "data-key": "house" }),
        h(
          "a",
          { class: "button", href: `#/rules/${encodeURIComponent(rulesOf(draft))}` },
          icon("book"),
          t("home.how_to"),
        ),
      ),
    ];
  }

  function render() {
    const label = modeOf(draft) === "online" ? t("home.open_room") : t("home.play");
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
