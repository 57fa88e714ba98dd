// Making a club here from the file that it was exported to.

import { request } from "../api.js";
import { h } from "../dom.js";
import { withCreateKey } from "../home/draft.js";
import { randomHex } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button } from "../ui/controls.js";
import { explain, toast } from "../ui/notices.js";
import { formatNumber, t } from "../wording.js";
import { card } from "./parts.js";
import { isCode, saveClub } from "./saved.js";

/** The server may take this long over the largest file, with its upload and its wait for a worker. */
const TIMEOUT_MS = 25 * 60_000;
const BYTES_PER_MB = 1_000_000;

/**
 * The key is kept until there is an answer, so that the same file gets the same token after a lost one.
 * @param {File} file
 * @returns {Promise<(ClubCreated & {name: string}) | undefined>} nothing if the player has no key to create
 */
async function upload(file) {
  const limit = await withCreateKey((createKey) => request("internal/club-import", { createKey }));
  if (!limit) return undefined;
  if (file.size > limit.bytes)
    throw new Error(t("club.import.too_large", { size: formatNumber(limit.bytes / BYTES_PER_MB) }));
  const key = isCode(recall("importing")) ? recall("importing") : randomHex();
  remember("importing", key);
  const options = { body: file, key, createKey: recall("create-key"), timeout: TIMEOUT_MS };
  const club = await request("internal/club-import", options);
  saveClub(club.id, { token: club.token, name: club.name, invitation: null });
  remember("importing", null);
  return club;
}

/** @param {AbortSignal} signal */
export function importCard(signal) {
  const problem = h("p", { class: "problem", role: "alert" });
  const progress = h("progress", { hidden: true, "aria-label": t("club.import.title") });

  async function onchange() {
    const file = input.files?.[0];
    if (!file) return;
    problem.textContent = "";
    [choose.hidden, progress.hidden] = [true, false];
    try {
      const club = await upload(file);
      if (!club) return;
      if (!signal.aborted) location.replace(`#/club/${club.id}`);
      toast(t("club.import.done"));
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      [choose.hidden, progress.hidden, input.value] = [false, true, ""];
      if (problem.textContent) choose.focus();
    }
  }

  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange });
  const choose = button(t("club.import.choose"), () => input.click(), { icon: "file" });
  const about = [h("h2", {}, t("club.import.title")), h("p", {}, t("club.import.explained"))];
  return card("club-import", about, problem, choose, progress, input);
}
