// The form that sets up a game. Play works with nothing chosen.

import { isOnDevice } from "../api.js";
import { h, refill } from "../dom.js";
import { colorName } from "../players.js";
import { segmented, toggle } from "../ui/controls.js";
import { emblem, icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { formatNumber, t } from "../wording.js";
import {
  boardNameOf,
  colorsAt,
  createGame,
  loadDraft,
  modeOf,
  ownColor,
  reseat,
  rulesOf,
  saveDraft,
  seated,
  setSwitch,
  switchesOf,
  rotateSeats,
  valuesOf,
} from "./draft.js";
import { boardAndPreset, houseRulesButton } from "./rules-choice.js";
import { seatRows } from "./seat-rows.js";

const COUNTS = [2, 3, 4, 5, 6];

/**
 * Why the game cannot be played as it is set up, if it cannot.
 * @param {import("./draft.js").Draft} draft
 * @param {Catalog} catalog
 */
export function problemOf(draft, catalog) {
  const count = seated(draft).length;
  if (switchesOf(draft, catalog).teams === "true" && count < colorsAt(draft).length)
    return boardNameOf(draft) === "six_arms" ? t("home.problem.teams_of_six") : t("home.problem.teams");
  return count < 2 ? t("home.problem.too_few") : "";
}

/**
 * @param {Catalog} catalog
 * @param {(name: string) => unknown} onBoard told which board is chosen, now and after each change
 */
export function createSetup(catalog, onBoard) {
  const draft = loadDraft(catalog);
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const play = guarded(() =>
    problem.textContent ? problem.focus() : createGame(draft, { rules: rulesOf(draft, catalog) }),
  );
  // Only Play starts the game: Enter in a field does not.
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const form = h("form", { class: "card stack setup", "aria-label": t("home.set_up"), onsubmit });

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    saveDraft(draft);
    render();
  }

  function colorChoice() {
    const own = ownColor(draft);
    if (!own) return null;
    /** @type {[Color, Node[]][]} */
    const colors = colorsAt(draft).map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, colorName(color))],
    ]);
    return segmented(
      t("home.your_color"),
      colors,
      own,
      (to) => change(() => rotateSeats(draft, own, to)),
      "inline colors",
    );
  }

  function players() {
    const [mode, count] = [modeOf(draft), seated(draft).length];
    /** @type {[string, import("../dom.js").Child[]][]} */
    const modes = [
      ["bots", [icon("robot"), t("home.modes.bots")]],
      ["together", [icon("screen"), t("home.modes.together")]],
    ];
    if (!isOnDevice) modes.push(["online", [icon("people"), t("home.modes.online")]]);
    // The cross grows two more arms when it needs them.
    const most = catalog.boards[draft.board === "cross" ? "six_arms" : draft.board].colors.length;
    const counts = COUNTS.filter((n) => n <= most).map(
      (n) => /** @type {[string, string]} */ ([`${n}`, formatNumber(n)]),
    );
    const onSeat = () => change(() => {});
    return [
      segmented(
        t("home.mode"),
        modes,
        mode,
        (to) => change(() => reseat(draft, to, Math.max(count, 2))),
        "bare modes",
      ),
      h(
        "div",
        { class: "counts" },
        segmented(
          t("home.players"),
          counts,
          `${count}`,
          (to) => change(() => reseat(draft, mode, Number(to))),
          "inline",
        ),
        colorChoice(),
      ),
      seatRows(draft, colorsAt(draft), catalog, { mayBeEmpty: true, onSeat, onName: () => saveDraft(draft) }),
    ];
  }

  function rules() {
    const mayPass = switchesOf(draft, catalog).may_pass === "true";
    const players = boardNameOf(draft) === "six_arms" ? `/${seated(draft)}` : "";
    return [
      boardAndPreset(draft, catalog, change),
      valuesOf(draft, catalog, "may_pass").length > 1 &&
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
        houseRulesButton(draft, catalog, change),
        h(
          "a",
          { class: "button", href: `#/rules/${encodeURIComponent(rulesOf(draft, catalog))}${players}` },
          icon("book"),
          t("home.how_to"),
        ),
      ),
    ];
  }

  function render() {
    const label = modeOf(draft) === "online" ? t("home.open_room") : t("home.play");
    problem.textContent = problemOf(draft, catalog);
    onBoard(boardNameOf(draft));
    refill(
      form,
      players(),
      problem,
      rules(),
      h("button", { type: "button", class: "button primary large play", onclick: play }, icon("play"), label),
    );
  }

  render();
  return form;
}
