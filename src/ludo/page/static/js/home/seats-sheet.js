// The sheet that says who sits where.

import { isOnDevice } from "../api.js";
import { COLORS } from "../board/layout.js";
import { h, refill } from "../dom.js";
import { botName, colorName } from "../players.js";
import { button, field, segmented, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { emblem, icon } from "../ui/icons.js";
import { formatNumber, t } from "../wording.js";
import { botSeat, colorsAt, isBotSeat, modeOf, reseat, rotateSeats, seated, setCount } from "./draft.js";
import { seatRows } from "./seat-rows.js";
import { problemOf } from "./setup.js";

/** @import { Draft } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {string} level a `botSeat`, for every bot
 */
function setLevel({ seats, benched }, level) {
  for (const kinds of [seats, benched])
    for (const color of COLORS) if (isBotSeat(kinds[color] ?? "")) kinds[color] = level;
}

/**
 * The colour of the one person at this screen, if there is just one.
 * @param {Draft} draft
 */
function ownColor({ seats }) {
  const people = COLORS.filter((color) => seats[color] === "human");
  return people.length === 1 ? people[0] : null;
}

const COUNTS = [2, 3, 4, 5, 6];

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {import("./rules-choice.js").Change} change
 */
export function showSeats(draft, catalog, change) {
  const { dialog, body } = openDialog(t("home.seats"), "seats-sheet");
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {() => unknown} edit */
  function apply(edit) {
    change(edit);
    render();
  }

  function modeChoice() {
    /** @type {[string, import("../dom.js").Child[]][]} */
    const modes = [
      ["bots", [icon("robot"), t("home.modes.bots")]],
      ["together", [icon("screen"), t("home.modes.together")]],
    ];
    if (!isOnDevice) modes.push(["online", [icon("people"), t("home.modes.online")]]);
    const count = Math.max(seated(draft).length, 2);
    const onMode = (/** @type {string} */ mode) => apply(() => reseat(draft, mode, count));
    return segmented(t("home.mode"), modes, modeOf(draft), onMode, "bare modes");
  }

  function countChoice() {
    // The cross grows two more arms when it needs them.
    const most = catalog.boards[draft.board === "cross" ? "six_arms" : draft.board].colors.length;
    /** @type {[string, string][]} */
    const counts = COUNTS.filter((count) => count <= most).map((count) => [`${count}`, formatNumber(count)]);
    const onCount = (/** @type {string} */ count) => apply(() => setCount(draft, Number(count)));
    return segmented(t("home.players"), counts, `${seated(draft).length}`, onCount, "inline");
  }

  function colorChoice() {
    const own = ownColor(draft);
    if (!own) return null;
    /** @type {[Color, Node[]][]} */
    const colors = colorsAt(draft).map((color) => [
      color,
      [emblem(color), h("span", { class: "unseen" }, colorName(color))],
    ]);
    const onColor = (/** @type {Color} */ color) => apply(() => rotateSeats(draft, own, color));
    return segmented(t("home.your_color"), colors, own, onColor, "inline colors");
  }

  function levelChoice() {
    const bots = Object.values(draft.seats).filter(isBotSeat);
    if (bots.length < 2) return null;
    /** @type {[string, string][]} */
    const levels = catalog.bots.map((bot) => [botSeat(bot), botName(bot)]);
    const isMixed = new Set(bots).size > 1;
    if (isMixed) levels.unshift(["", t("home.company.mixed")]);
    const onLevel = (/** @type {string} */ level) => apply(() => setLevel(draft, level));
    return field({ label: t("home.all_bots"), help: "" }, select(levels, isMixed ? "" : bots[0], onLevel));
  }

  function render() {
    const ownDice = { label: t("home.own_dice.label"), help: t("home.own_dice.help") };
    problem.textContent = problemOf(draft, catalog);
    refill(
      body,
      modeChoice(),
      countChoice(),
      colorChoice(),
      levelChoice(),
      seatRows(draft, colorsAt(draft), catalog, {
        mayBeEmpty: true,
        onSeat: () => apply(() => {}),
        onName: () => change(() => {}),
      }),
      modeOf(draft) !== "online" && toggle(ownDice, draft.ownDice, (on) => apply(() => (draft.ownDice = on))),
    );
  }

  const done = button(t("home.done"), () => dialog.close(), { kind: "primary" });
  dialog.append(h("div", { class: "sheet-foot" }, problem, done));
  // The button that opened this sheet has been redrawn since.
  dialog.addEventListener("close", () =>
    document.querySelector(/** @type {"button"} */ ("[data-key=seats]"))?.focus(),
  );
  render();
}
