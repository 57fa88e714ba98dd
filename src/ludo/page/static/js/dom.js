// Building nodes. Strings always become text nodes, so nothing a user types can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props `onclick` and the like are listeners; false and null leave an attribute out.
 * @param {(Child | Child[])[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
export const h = (tag, props = {}, ...children) => build(document.createElement(tag), props, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, props = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter(Boolean);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Refill an element, and give the focus back to the control with the same `data-key`.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, ...children);
  const key = focused?.getAttribute("data-key");
  const successor = focused?.isConnected ? focused : key && element.querySelector(`[data-key="${key}"]`);
  if (successor instanceof HTMLElement) successor.focus();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** In the static site, the page's files are not beside index.html. @param {string} file */
export const fileAddress = (file) => new URL(`../${file}`, import.meta.url).href;

/** One of the page's own files could not be fetched. */
export class LoadError extends Error {}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/**
 * Load a style sheet once. After a failure, the next call asks again.
 * @param {string} name its path under js/, without ".css"
 */
export function loadStyles(name) {
  if (!styles.has(name)) {
    const loading = new Promise((onload, reject) => {
      const onerror = (/** @type {any} */ event) => {
        event.target.remove();
        styles.delete(name);
        reject(new LoadError(name));
      };
      document.head.append(
        h("link", { rel: "stylesheet", href: fileAddress(`js/${name}.css`), onload, onerror }),
      );
    });
    styles.set(name, loading);
  }
  return styles.get(name);
}
