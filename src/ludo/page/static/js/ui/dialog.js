// A sheet over the page.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { button, DOUBLE_CLICK_MS, iconButton } from "./controls.js";
import { moreBelow } from "./more-below.js";

/** A sheet that comes or goes puts something else under the pointer, in the middle of a double click. */
function dropSecondClick() {
  /** @param {MouseEvent} event */
  function drop(event) {
    if (event.detail < 2) return;
    event.stopPropagation();
    event.preventDefault();
  }
  addEventListener("click", drop, { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MS) });
}

/**
 * @param {string} title
 * @param {string} kind a further class
 * @returns {{dialog: HTMLDialogElement, body: HTMLElement, signal: AbortSignal}} the open dialog, its body to
 *   fill, and a signal that aborts when it closes
 */
export function openDialog(title, kind = "") {
  const body = h("div", { class: "sheet-body stack", tabindex: 0, role: "group", "aria-label": title });
  const close = iconButton("close", t("common.close"), () => dialog.close());
  const open = new AbortController();
  let pressedOutside = false;
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `sheet ${kind}`,
      "aria-label": title,
      onclose: () => {
        dialog.remove();
        dropSecondClick();
        open.abort();
      },
      onpointerdown: (event) => (pressedOutside = event.target === dialog),
      // Not before the click, which would then fall on the page behind.
      onclick: () => pressedOutside && dialog.close(),
    },
    h("div", { class: "sheet-head" }, h("h2", {}, title), close),
    body,
    moreBelow(body),
  );
  document.body.append(dialog);
  dialog.showModal();
  // Not on Close, which a key that was meant for the die would press.
  body.focus();
  dropSecondClick();
  return { dialog, body, signal: open.signal };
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
