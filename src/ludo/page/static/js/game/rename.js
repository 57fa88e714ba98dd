// The sheet on which whoever holds a seat changes its name.

import { getCatalog } from "../api.js";
import { h } from "../dom.js";
import { colorInSentence } from "../players.js";
import { nameInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";

/**
 * Needs the section "rename".
 * @param {import("./session.js").Session} session
 * @param {Color} color
 */
export async function showRename(session, color) {
  const catalog = await getCatalog();
  const { dialog, body } = openDialog(t("rename.title", { color: colorInSentence(color) }));
  const name = nameInput(catalog, {
    value: session.view.room.seats[color]?.name,
    "aria-label": t("rename.name"),
  });
  const save = guarded(async () => {
    await session.call("name", { color, name: name.value });
    dialog.close();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    save();
  };
  const submit = h("button", { class: "button primary" }, t("rename.save"));
  body.append(h("form", { class: "stack", onsubmit }, name, submit));
  name.focus();
  name.select();
}
