// Saving a game's record as a file.

import { request } from "../api.js";
import { h } from "../dom.js";

const RELEASE_MS = 60_000;

/** @param {string} record */
export function saveRecord(record) {
  // A type of plain text would make phones add ".txt".
  const href = URL.createObjectURL(new Blob([record], { type: "application/octet-stream" }));
  h("a", { href, download: `ludo-${new Date().toISOString().slice(0, 10)}.ludo` }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
}

/** @param {string} id */
export async function downloadRecord(id) {
  saveRecord(await request(`games/${id}/record`));
}
