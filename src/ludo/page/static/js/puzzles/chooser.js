// The sheet that chooses puzzles by level and theme, and shows the streaks.

import { fill, h } from "../dom.js";
import { button, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { formatNumber, t } from "../wording.js";
import { changeProgress, dayOf, daysInARow, progress } from "./progress.js";

/** @import { Collection, Filter } from "./collection.js" */

/** @param {string} level */
export const levelName = (level) => t(`puzzles.level.${level}`);

/** @param {string} theme */
export const themeName = (theme) => t(`puzzles.theme.${theme}`);

/**
 * The choice that was last made, less anything that the collection no longer has.
 * @param {Collection} collection
 * @returns {Filter}
 */
export function chosenFilter({ levels, themes }) {
  const { level, theme } = progress();
  return { level: levels.includes(level) ? level : "", theme: themes.includes(theme) ? theme : "" };
}

/** @param {string} id empty for today's */
function goTo(id) {
  const address = id ? `#/puzzles/${id}` : "#/puzzles";
  // Only a change of address would show the screen afresh.
  if (location.hash !== address) return void (location.hash = address);
  history.replaceState(null, "");
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * One that is new comes first, then one that is unsolved.
 * @param {Collection} collection
 * @param {string} id of the puzzle on screen
 */
export function goToNext(collection, id) {
  const { solved } = progress();
  const fitting = collection.following(chosenFilter(collection), id);
  const others = fitting.filter((each) => each.id !== id);
  const next =
    others.find((each) => !(each.id in solved)) ?? others.find((each) => !solved[each.id]) ?? fitting[0];
  goTo(next?.id ?? "");
}

/**
 * @param {Collection} collection
 * @param {string} id of the puzzle on screen
 */
export function showChooser(collection, id) {
  const { dialog, body } = openDialog(t("puzzles.choose"), "puzzle-chooser");
  const filter = chosenFilter(collection);
  const { solved, run, bestRun } = progress();
  const tally = h("p", { role: "status" });
  const begin = () => {
    changeProgress(filter);
    goToNext(collection, id);
  };
  const start = button(t("puzzles.start"), begin, { kind: "primary" });

  function recount() {
    const fitting = collection.following(filter, id);
    const count = fitting.filter((each) => solved[each.id] === true).length;
    fill(
      tally,
      fitting.length ? t("puzzles.tally", { solved: count, total: fitting.length }) : t("puzzles.none"),
    );
    start.disabled = !fitting.length;
  }

  /** @type {(label: string, part: keyof Filter, codes: string[], nameOf: (code: string) => string) => Node} */
  function picker(label, part, codes, nameOf) {
    /** @type {[string, string][]} */
    const options = codes.map((code) => [code, nameOf(code)]);
    const onChange = (/** @type {string} */ code) => ((filter[part] = code), recount());
    return h(
      "label",
      {},
      h("b", {}, label),
      select([["", t("puzzles.any")], ...options], filter[part], onChange),
    );
  }

  /** @type {[string, number][]} */
  const figures = [
    [t("puzzles.days"), daysInARow(dayOf())],
    [t("puzzles.run"), run],
    [t("puzzles.best_run"), bestRun],
  ];
  fill(
    body,
    picker(t("puzzles.level"), "level", collection.levels, levelName),
    picker(t("puzzles.theme"), "theme", collection.themes, themeName),
    tally,
    h(
      "dl",
      {},
      figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, formatNumber(value)))),
    ),
  );
  dialog.append(
    h(
      "div",
      { class: "sheet-foot" },
      h(
        "div",
        { class: "row halves" },
        button(t("puzzles.daily"), () => goTo("")),
        start,
      ),
    ),
  );
  recount();
}
