// A sheet over the page.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { button, iconButton } from "./controls.js";

/**
 * @param {string} title
 * @param {string} kind a further class
 * @returns {{dialog: HTMLDialogElement, body: HTMLElement}} the open dialog, and its body to fill
 */
export function openDialog(title, kind = "") {
  const body = h("div", { class: "sheet-body stack", tabindex: 0, role: "group", "aria-label": title });
  const close = iconButton("close", t("common.close"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `sheet ${kind}`,
      "aria-label": title,
      onclose: () => dialog.remove(),
      onpointerdown: (event) => event.target === dialog && dialog.close(),
    },
    h("div", { class: "sheet-head" }, h("h2", {}, title), close),
    body,
  );
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body };
}

/**
 * Ask before something that cannot be taken back.
 * @param {{title: string, warning: string, action: string}} words
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, warning, action }) {
  const { dialog, body } = openDialog(title);
  const yes = button(action, () => dialog.close("yes"), { kind: "danger" });
  const no = button(t("common.cancel"), () => dialog.close());
  body.append(h("p", {}, warning), h("div", { class: "row" }, yes, no));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
