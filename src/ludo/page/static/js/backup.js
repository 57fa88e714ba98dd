// Backs up this browser's tokens in the server's cookie, which outlasts the clearing of script storage.

import { request } from "./api.js";
import { keys, onRemembered, recall, remember } from "./storage.js";

/** The keys as of the last backup. One that has lost its token since is to be forgotten. */
const BACKED_UP = "backed-up";
/** More than the cookie holds. */
const MOST_ENTRIES = 80;
const TIMEOUT_MS = 5000;

/** @param {string} key */
const isBackedUp = (key) => /^(game|club)\.\w{1,40}$/.test(key);

/** Clubs, then games from the last opened. @returns {[key: string, value: string][]} */
function entries() {
  const stored = keys().flatMap((key) =>
    isBackedUp(key) ? [{ opened: Infinity, ...recall(key), key }] : [],
  );
  return stored
    .filter(({ token }) => typeof token === "string" && /^[\w-]{1,200}$/.test(token))
    .sort((a, b) => b.opened - a.opened || a.key.localeCompare(b.key))
    .map(({ key, token, invitation, name }) => [key, [token, invitation, name].join(" ").trimEnd()]);
}

/** @type {(key: string, value: string, rank: number) => void} */
function restore(key, value, rank) {
  const [token, invitation, ...name] = value.split(" ");
  // Older than any game that has been opened since, and in the order that they had.
  const rest = key.startsWith("game.")
    ? { opened: MOST_ENTRIES - rank }
    : { invitation: invitation || null, name: name.join(" ") };
  remember(key, { ...rest, ...recall(key), token });
}

let sent = "";

async function merge() {
  const held = entries();
  if (JSON.stringify(held) === sent) return;
  const heldKeys = held.map(([key]) => key);
  const before = [recall(BACKED_UP)].flat().filter(isBackedUp);
  const forget = before.filter((key) => !heldKeys.includes(key));
  const json = { entries: Object.fromEntries(held.slice(0, MOST_ENTRIES)), forget };
  /** @type {{entries: Record<string, string>}} */
  const backup = await request("internal/backup/merge", { json, timeout: TIMEOUT_MS });
  sent = JSON.stringify(held);
  Object.entries(backup.entries).forEach(([key, value], rank) => {
    if (!heldKeys.includes(key) && !recall(key)?.token) restore(key, value, rank);
  });
  remember(BACKED_UP, Object.keys(backup.entries));
}

/** Renew the backup, and keep it up to date. It needs to be awaited only if storage may have been cleared. */
export function keepBackup() {
  let queue = Promise.resolve();
  // What fails is sent again at the next change or visit.
  const backUp = () => (queue = queue.then(merge).catch(() => {}));
  onRemembered((key) => isBackedUp(key) && backUp());
  const first = backUp();
  return recall(BACKED_UP) ? undefined : first;
}
