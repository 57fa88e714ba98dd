// What this browser found when it checked the dice, in a few words.

import { fill, h, loadStyles, svg } from "../dom.js";
import { sentences } from "../format.js";
import { t } from "../wording.js";
import { checkDice } from "./check.js";

/** @import { Check, Fault } from "./check.js" */

const SHIELD = "M12 2l8.5 3v6.5c0 5-3.4 8.7-8.5 10.5-5.1-1.8-8.5-5.5-8.5-10.5V5z";
const DASH = "M8.5 12h7";

/** What the shield bears. @type {Record<Check["status"], string>} */
const MARKS = {
  proven: "M8.2 12l2.7 2.7 5-5.4",
  partial: "M12 11.5V16M12 7.8v.1",
  mismatch: "M9 8.8l6 6M15 8.8l-6 6",
  sealed: "M8.8 11.2h6.4v4.3H8.8zM10 11V9.3a2 2 0 0 1 4 0V11",
  own_dice: DASH,
  unrolled: DASH,
};

/** @param {Check} check */
function title({ status, rolls: count, covered }) {
  if (status === "partial" && covered < count) return t("dice.some_match", { covered, count });
  return t(`dice.title.${status}`, { count });
}

/** @param {Fault} fault */
function faultNote(fault) {
  if (fault.kind !== "roll") return t(`dice.fault.${fault.kind}`);
  const { number, shown, due, others: count } = fault;
  return sentences([
    t("dice.wrong_roll", { number, shown, due }),
    count > 0 && t("dice.more_wrong_rolls", { count }),
  ]);
}

/** @param {Check} check */
export function verdictCard(check) {
  const { status, faults, gaps, rolls, covered } = check;
  const seal = svg(
    "svg",
    { class: "seal", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: SHIELD }),
    svg("path", { d: MARKS[status] }),
  );
  const notes = [
    ...faults.map(faultNote),
    ...gaps.map((gap) => t(`dice.gap.${gap}`, { count: rolls - covered })),
  ];
  const words = h(
    "div",
    {},
    h("h3", {}, title(check)),
    notes.map((note) => h("p", {}, note)),
    status !== "partial" && h("p", {}, t(`dice.advice.${status}`)),
  );
  const role = status === "mismatch" ? "alert" : "status";
  return h("div", { class: "dice-verdict", "data-verdict": status, role }, seal, words);
}

/**
 * @param {HTMLElement} container
 * @param {View} view
 * @param {Kept} kept
 */
export async function showDiceVerdict(container, view, kept) {
  await loadStyles("dice");
  fill(container, verdictCard(checkDice(view, kept)));
}
