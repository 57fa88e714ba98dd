// The record that was opened from a file. Each tab keeps its own, so that a reload finds it again.

import { getCatalog, request } from "../api.js";
import { formatNumber, t } from "../wording.js";

const KEY = "ludo.record";
const MEGABYTE = 1_000_000;

/** @type {Replay | null} */
let opened = null;

/** @param {string} record */
function keep(record) {
  try {
    // Cleared first, so that full storage cannot leave an earlier record in this one's place.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, record);
  } catch {
    // It then lasts until the page is reloaded.
  }
}

function kept() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {File} file */
export async function openRecord(file) {
  const from = location.hash;
  const { limits } = await getCatalog();
  if (file.size > limits.record_bytes) {
    const megabytes = formatNumber(limits.record_bytes / MEGABYTE, { maximumFractionDigits: 1 });
    throw new Error(t("home.too_large", { megabytes }));
  }
  opened = /** @type {Replay} */ (await request("internal/records", { body: file }));
  keep(opened.record);
  if (location.hash === from) location.hash = "#/record";
}

/** @param {string} [key] of a record that was opened from the command line */
export async function openedRecord(key) {
  if (key) {
    opened = /** @type {Replay} */ (await request(`internal/records/${encodeURIComponent(key)}`));
    keep(opened.record);
  }
  const body = !opened && kept();
  if (body) opened = await request("internal/records", { body });
  return opened;
}
