// Saving a game's record, or other text, as a file.

import { request } from "../api.js";
import { sha256, toHex } from "../dice/sha256.js";
import { h } from "../dom.js";

const RELEASE_MS = 60_000;
const NAME_LINE = /^name \w+: (.+)$/gm;
/** The start of a name's first word, which any file system takes. */
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,11}/u;

/**
 * The local date and time, the players, and a digest that differs between any two games.
 * @param {string} record
 */
function fileName(record) {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const when = local.toISOString().slice(0, 16).replace("T", "-").replace(":", "");
  const players = [...record.matchAll(NAME_LINE)].flatMap(([, name]) => name.match(WORD) ?? []);
  const digest = toHex(sha256(new TextEncoder().encode(record))).slice(0, 6);
  return `${["ludo", when, ...players, digest].join("-")}.ludo`;
}

/**
 * @param {string} text
 * @param {string} name
 */
export function saveFile(text, name) {
  // A type of plain text would make phones add ".txt".
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
}

/** @param {string} record */
export const saveRecord = (record) => saveFile(record, fileName(record));

/** @param {string} id */
export async function downloadRecord(id) {
  saveRecord(await request(`games/${id}/record`));
}
