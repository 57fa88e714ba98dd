// Undo and Redo: one step for each press, after which the focus returns to the game.

import { DOUBLE_CLICK_MS } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { t } from "../wording.js";

const lastPresses = { undo: -Infinity, redo: -Infinity };

/**
 * @param {import("./session.js").Session} session
 * @param {"undo" | "redo"} way
 * @param {MouseEvent} press
 */
export async function jump(session, way, { detail, timeStamp }) {
  if (detail === 2 || timeStamp - lastPresses[way] < DOUBLE_CLICK_MS) return;
  lastPresses[way] = timeStamp;
  document.getElementById("status")?.focus();
  if (!(await session.jump(way))) toast(way === "undo" ? t("table.not_undone") : t("table.not_redone"));
}
