// Buttons and form controls, each with its label.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { guarded } from "./notices.js";

/** @import { Child, Props } from "../dom.js" */
/** @import { IconName } from "./icons.js" */

export const DOUBLE_CLICK_MS = 400;

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action may be async; its failure is shown to the player
 * @param {Props & {icon?: IconName, kind?: string}} options
 */
export function button(label, action, { icon: name, kind = "", ...props } = {}) {
  const all = { type: "button", class: `button ${kind}`, onclick: guarded(action), ...props };
  return h("button", all, name && icon(name), h("span", {}, label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} props
 */
export function iconButton(name, label, action, props = {}) {
  const all = { type: "button", class: "icon-button", "aria-label": label, title: label, ...props };
  return h("button", { ...all, onclick: guarded(action) }, icon(name));
}

/**
 * @param {Catalog} catalog
 * @param {Props} props
 */
export const nameInput = ({ limits }, props) =>
  h("input", { type: "text", maxlength: limits.name_length, autocomplete: "off", dir: "auto", ...props });

let serial = 0;

/**
 * One of a few options, side by side.
 * @template {string} V
 * @param {string} legend
 * @param {[V, Child | Child[]][]} options each value with its label
 * @param {string} chosen
 * @param {(value: V) => unknown} onChange
 * @param {string} kind
 */
export function segmented(legend, options, chosen, onChange, kind = "") {
  const name = `choice-${serial++}`;
  const labels = options.map(([value, label]) => {
    const props = { type: "radio", name, value, checked: value === chosen, "data-key": `${legend}-${value}` };
    return h("label", {}, h("input", { ...props, onchange: () => onChange(value) }), h("span", {}, label));
  });
  return h("fieldset", { class: `segmented ${kind}` }, h("legend", {}, legend), h("div", {}, labels));
}

/**
 * @param {[string, string][]} options each value with its label
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 * @param {Props} props
 */
export function select(options, chosen, onChange, props = {}) {
  const items = options.map(([value, label]) =>
    h("option", { dir: "auto", value, selected: value === chosen }, label),
  );
  return h("select", { ...props, onchange: (event) => onChange(event.target.value) }, items);
}

/**
 * A control beside its name and a sentence about it.
 * @param {{label: string, help: string}} words
 * @param {HTMLElement} control
 */
export function field({ label, help }, control) {
  const id = (control.id = `field-${serial++}`);
  control.dataset.key ??= label;
  control.setAttribute("aria-describedby", `${id}-help`);
  const words = h("div", {}, h("label", { for: id }, label), h("small", { id: `${id}-help` }, help));
  return h("div", { class: "field" }, words, control);
}

/**
 * @param {{label: string, help: string}} words
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(words, checked, onChange) {
  const onchange = () => onChange(input.checked);
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", class: "switch", checked, onchange });
  return field(words, input);
}

/**
 * A double click is one press, even when its first half has put another control under the pointer.
 * @param {HTMLElement[]} areas
 */
export function ignoreSecondClicks(...areas) {
  let lastClick = -Infinity;
  /** @param {MouseEvent} event */
  function onClick(event) {
    // An early tap on the die, which does nothing, must not cost the player the next one.
    if (/** @type {Element} */ (event.target).closest(":disabled")) return;
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) event.stopPropagation();
    else lastClick = event.timeStamp;
  }
  for (const area of areas) area.addEventListener("click", onClick, { capture: true });
}
