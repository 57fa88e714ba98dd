// The part of a club's set-up that chooses the board and the preset.

import { thumbnail } from "../board/thumbnail.js";
import { h } from "../dom.js";
import { segmented } from "../ui/controls.js";
import { t } from "../wording.js";
import { boardNameOf, crossPresets, houseRulesOf, presetOf, setBoard, setPreset } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @import { Change } from "./rules-choice.js" */

/**
 * @param {Draft} draft
 * @param {Catalog} catalog
 * @param {Change} change
 */
export function boardAndPreset(draft, catalog, change, boardNames = Object.keys(catalog.boards)) {
  /** @type {[string, Node[]][]} */
  const boards = boardNames.map((name) => [
    name,
    [thumbnail(name, catalog), h("span", {}, t(`common.board.${name}`))],
  ]);
  /** @type {[string, string][]} */
  const presets = crossPresets(catalog).map((name) => [name, t(`home.preset.${name}.label`)]);
  const preset = presetOf(draft);
  const changes = houseRulesOf(draft, catalog);
  // Passing makes no preset's description untrue.
  const caption = changes.every(([name]) => name === "may_pass")
    ? t(`home.preset.${preset}.help`)
    : t("home.preset_changed", { preset: t(`home.preset.${preset}.label`), count: changes.length });
  const onBoard = (/** @type {string} */ name) => change(() => setBoard(draft, name));
  const onPreset = (/** @type {string} */ name) => change(() => setPreset(draft, catalog, name));
  return h(
    "div",
    { class: "presets" },
    segmented(t("home.board"), boards, boardNameOf(draft), onBoard, "bare boards"),
    draft.board === "cross" && segmented(t("home.rules"), presets, preset, onPreset, "bare in-threes"),
    h("small", {}, caption),
  );
}
