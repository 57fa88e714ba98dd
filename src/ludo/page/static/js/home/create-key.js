// Asking for the key that some servers want of whoever creates a game.

import { h } from "../dom.js";
import { remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { explain, guarded } from "../ui/notices.js";
import { t } from "../wording.js";

/**
 * Ask until `create` accepts a key, which is then remembered.
 * @template T
 * @param {(key: string) => Promise<T>} create
 * @returns {Promise<T | undefined>} nothing if the player gives up
 */
export function askForKey(create) {
  remember("create-key", null); // one that was refused would count as a guess each time
  const { dialog, body } = openDialog(t("key.title"));
  const field = h("input", {
    type: "password",
    dir: "auto",
    required: true,
    pattern: "[ -~]+", // what a header can carry
    autocomplete: "current-password",
  });
  const complaint = h("p", { role: "alert", hidden: true });

  return new Promise((resolve) => {
    const submit = guarded(async () => {
      const key = field.value.trim();
      try {
        const created = await create(key);
        remember("create-key", key);
        resolve(created);
        dialog.close();
      } catch (error) {
        complaint.textContent = explain(error);
        complaint.hidden = false;
        field.select();
      }
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      submit();
    };
    body.append(
      h("p", {}, t("key.ask")),
      h(
        "form",
        { class: "stack", onsubmit },
        h("label", { class: "stack" }, t("key.label"), field),
        complaint,
        h("button", { class: "button primary large" }, t("key.submit")),
      ),
    );
    field.focus();
    dialog.addEventListener("close", () => resolve(undefined));
  });
}
