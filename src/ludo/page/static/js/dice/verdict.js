// The card that gives the verdict on the dice.

import { h, svg } from "../dom.js";
import { notesOn, titleOf } from "./findings.js";

/** @import { Check } from "./check.js" */
/** @import { Evidence } from "./evidence.js" */

const SHIELD = "M12 2l8.5 3v6.5c0 5-3.4 8.7-8.5 10.5-5.1-1.8-8.5-5.5-8.5-10.5V5z";
const TICK = "M8.2 12l2.7 2.7 5-5.4";
const INFO = "M12 11.5V16M12 7.8v.1";
const DASH = "M8.5 12h7";

/** The symbol on the shield. @type {Record<Check["status"], string>} */
const MARKS = {
  proven: TICK,
  partial: INFO,
  incomplete: INFO,
  mismatch: "M9 8.8l6 6M15 8.8l-6 6",
  sealed: "M8.8 11.2h6.4v4.3H8.8zM10 11V9.3a2 2 0 0 1 4 0V11",
  own_dice: DASH,
  unproven: DASH,
  unrolled: DASH,
};

/** @param {Check} check */
const seal = ({ status }) =>
  svg(
    "svg",
    { class: "seal", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: SHIELD }),
    svg("path", { d: MARKS[status] }),
  );

/**
 * @param {Check} check
 * @param {Evidence} evidence
 * @param {"h2" | "h3"} heading
 */
export function verdictCard(check, evidence, heading = "h3") {
  const words = h(
    "div",
    {},
    h(heading, {}, titleOf(check)),
    notesOn(check, evidence).map((note) => h("p", {}, note)),
  );
  const role = check.status === "mismatch" ? "alert" : "status";
  return h("div", { class: "dice-verdict", "data-verdict": check.status, role }, seal(check), words);
}

/**
 * The title alone, as a button that opens the rest.
 * @param {Check} check
 * @param {() => unknown} onclick
 */
export function verdictButton(check, onclick) {
  const props = { type: "button", class: "dice-verdict", "data-verdict": check.status, onclick };
  return h("button", { ...props, "aria-haspopup": "dialog" }, seal(check), h("b", {}, titleOf(check)));
}
