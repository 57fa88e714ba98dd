// What this browser remembers. Where storage is withheld or full, it lasts until the page closes.

const PREFIX = "ludo.";
/** @type {Map<string, string>} */
const unsaved = new Map();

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
