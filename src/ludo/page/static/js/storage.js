// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

const PREFIX = "ludo.";
/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {((key: string) => unknown)[]} */
const listeners = [];

/**
 * @param {string} key
 * @returns {any} null if it is missing or damaged
 */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * A stored object, field by field: one that is missing or invalid takes its default.
 * @template {Record<string, any>} T
 * @param {string} key
 * @param {T} defaults
 * @param {{[Field in keyof T]?: (value: any) => unknown}} tests without one, a field must have its default's type
 * @returns {T}
 */
export function recallFields(key, defaults, tests) {
  const stored = recall(key);
  const fields = Object.entries(defaults).map(([field, usual]) => {
    const value = stored?.[field] ?? usual;
    const test = tests[field] ?? (() => typeof value === typeof usual);
    return [field, value !== usual && test(value) ? value : usual];
  });
  return Object.fromEntries(fields);
}

/**
 * @param {() => unknown} listener called when another tab has stored something
 * @param {AbortSignal} [signal]
 */
export const onOtherTab = (listener, signal) => addEventListener("storage", listener, { signal });

/** @param {(key: string) => unknown} listener called when this tab has stored or forgotten something */
export const onRemembered = (listener) => listeners.push(listener);

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  for (const listener of listeners) listener(key);
}

/** Every key in use. */
export function keys() {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}
