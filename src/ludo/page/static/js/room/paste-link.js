// Opening a link by pasting it. An app on an iPhone's home screen has no address bar, and links open in Safari.

import { h } from "../dom.js";
import { openDialog } from "../ui/dialog.js";
import { t } from "../wording.js";

/** It may stand among other words, as in a message that was copied whole. */
const PLACE_IN_LINK = /#\/(game|club)\/\w+(\/[\w-]+)?/;

export function askForLink() {
  const { body } = openDialog(t("home.open_link"));
  const field = h("input", {
    type: "text",
    inputmode: "url",
    dir: "ltr",
    autocomplete: "off",
    autocapitalize: "none",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const found = PLACE_IN_LINK.exec(field.value);
    if (found) location.hash = found[0];
    else problem.textContent = t("room.paste.not_a_link");
  };
  const go = h("button", { class: "button primary" }, t("room.paste.open"));
  body.append(
    h("form", { class: "stack join", onsubmit }, h("label", {}, t("room.paste.label"), field), problem, go),
  );
  field.focus();
}
