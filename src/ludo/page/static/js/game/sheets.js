// The sheets that the table's tools open.

import { fill } from "../dom.js";
import { rulesName } from "../rules/name.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { t, withWording } from "../wording.js";
import { MoveList } from "./move-list.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Landmarks} landmarks
 */
export function showMoves({ view, id }, landmarks) {
  const list = new MoveList(landmarks, Infinity);
  list.show(view);
  const download = async () => (await import("../ui/download.js")).downloadRecord(id);
  fill(
    openDialog(t("table.move_list")).body,
    button(t("table.download"), download, { icon: "download" }),
    list.node,
  );
}

/** @param {Session} session */
export async function showDice({ view }) {
  const { showDicePanel } = await withWording(import("../dice/panel.js"), "dice");
  await showDicePanel(openDialog(t("table.dice")).body, view);
}

/** @param {Session} session */
export async function showRules({ view }) {
  const { rulebook } = await withWording(import("../rules/rulebook.js"), "rules");
  const pages = await rulebook(view.room);
  fill(openDialog(rulesName(view.room.rules), "wide").body, pages);
}
