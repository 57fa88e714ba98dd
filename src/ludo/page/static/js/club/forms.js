// The parts that a club's sheets share.

import { h } from "../dom.js";
import { explain } from "../ui/notices.js";

/** @import { Child } from "../dom.js" */

/**
 * A form that is sent once at a time. A refusal stays beside its button, with all that was typed.
 * @param {(Child | Child[])[]} fields
 * @param {string} label
 * @param {() => unknown} send
 */
export function form(fields, label, send, kind = "primary") {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: `button ${kind}` }, label);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.hasAttribute("aria-disabled")) return;
    submit.setAttribute("aria-disabled", "true");
    problem.textContent = "";
    try {
      await send();
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      submit.removeAttribute("aria-disabled");
    }
  }
  return h("form", { class: "stack club-form", onsubmit }, ...fields, problem, submit);
}

/**
 * @param {Child | Child[]} caption
 * @param {HTMLElement} control
 */
export const labelled = (caption, control) =>
  h("label", { class: "labelled" }, h("span", {}, caption), control);

/**
 * @param {Child[]} caption
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {import("../dom.js").Props} props
 */
export function checkRow(caption, checked, onChange, props = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.checked);
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onchange, ...props }),
    caption,
  );
}
