// A record opened from a file: the verdict on its dice, and ways to replay it, review it or play on.

import { getCatalog, mayCreate } from "../api.js";
import { BoardView } from "../board/board.js";
import { loadPlan } from "../board/plan.js";
import { checkDice } from "../dice/check.js";
import { evidenceInRecord } from "../dice/evidence.js";
import { verdictCard } from "../dice/verdict.js";
import { fill, h, loadStyles } from "../dom.js";
import { recordHeading } from "../replay/record-heading.js";
import { rulesName } from "../rules/name.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { continuation } from "./continuation.js";
import { openedRecord } from "./opened.js";
import { progressLabel } from "./progress.js";

/**
 * @param {HTMLElement} root
 * @param {string[]} parts "replay" or "review", without which the choice is offered; then any record's key
 * @param {AbortSignal} signal
 */
export async function showRecord(root, [mode, key], signal) {
  const replay = await openedRecord(key);
  if (signal.aborted) return;
  if (!replay) {
    toast(t("home.record_gone"));
    return location.replace("#/");
  }
  if (mode) {
    const { showReplay } = await withWording(import("../replay/screen.js"), "replay", "move", "dice");
    return showReplay(root, { replay }, { review: mode === "review", signal });
  }
  const [catalog, plan] = await Promise.all([
    getCatalog(),
    loadPlan(replay.board_name),
    loadStyles("home/home"),
    loadStyles("dice/dice"),
  ]);
  const evidence = evidenceInRecord(replay);
  const { names, rolls } = evidence;
  const board = new BoardView(plan, { rules: replay, names });
  const end = replay.steps.at(-1)?.board ?? replay.start;
  board.show(end);
  const facts = [
    progressLabel(end, names),
    rulesName(replay.rules),
    t("home.rolls", { count: rolls.length }),
  ];
  const card = h(
    "div",
    { class: "card stack" },
    h(
      "div",
      {},
      h("h1", {}, t("home.record_title")),
      h("p", { class: "muted" }, facts.join(" · ")),
      recordHeading(replay),
    ),
    verdictCard(checkDice(evidence), evidence, "h2"),
    !replay.is_over && mayCreate() && continuation(replay, evidence, catalog),
    h(
      "div",
      { class: "row halves" },
      h("a", { class: "button", href: "#/record/replay" }, icon("play"), t("home.replay")),
      h("a", { class: "button", href: "#/record/review" }, icon("chart"), t("home.review")),
    ),
  );
  fill(root, topBar(), h("div", { class: "page record-page" }, board.node, card));
}
