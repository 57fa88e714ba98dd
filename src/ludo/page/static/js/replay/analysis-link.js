// The link that opens the position on the board in the analysis board.

import { analysisAddress } from "../analysis/address.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../wording.js";
import { boardAt } from "./stage.js";

/** @param {import("./screen.js").Basics} viewer */
export function analysisLink({ replay, playhead }) {
  const label = t("replay.analyse");
  const node = h("a", { class: "icon-button to-analysis", "aria-label": label, title: label }, icon("bulb"));
  /** @param {string | null} position */
  function pointAt(position) {
    node.hidden = !position;
    if (position) node.href = analysisAddress(replay.rules, position);
  }
  // A game that is over has no position, so the link is to its last.
  playhead.addEventListener("seek", () =>
    pointAt(boardAt(replay, playhead.at).position ?? boardAt(replay, playhead.at - 1).position),
  );
  return { node, pointAt };
}
