// The static site: this device answers in place of a server.

import { ApiError, backend } from "../api.js";
import { fileAddress, loadStyles } from "../dom.js";
import { savedGame, saveGame } from "../saved.js";
import { t } from "../wording.js";
import { engine } from "./engine.js";
import { followOnDevice } from "./following.js";
import "./installing.js";
import { siteCache, cacheSite, watchForUpdates } from "./offline.js";
import { showWaits } from "./progress.js";
import { storeSummaries, storedIds, storedSummaries } from "./indexeddb.js";

/** @import { Reply } from "../api.js" */

/** `ludo site` has written the answers to these, so that the first screen does not wait for Python. */
const ANSWERED = /^internal\/(catalog|boards\/\w+)$/;
const SUMMARIES = "internal/games/summaries";
/** As `OWNER` in device/browser.py. Any would do: it only puts a game in the page's list. */
const TOKEN = "device";
/** The remaining download waits this long for the first roll, so as not to delay it. */
const DATA_DOWNLOAD_DELAY_MS = 10_000;

/** @param {string} route */
async function prebuiltAnswer(route) {
  try {
    return { answer: await (await fetch(fileAddress(`answers/${route}.json`))).json() };
  } catch {
    throw new ApiError(t("common.unloaded"), "offline");
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [payload]
 */
async function askPython(method, path, payload) {
  const reply = await engine.ask(method, path, payload);
  if (!reply) throw new ApiError(t(`device.failure.${engine.condition.failure}`), "offline");
  return reply;
}

/**
 * @param {string} payload
 * @returns {Promise<Reply>}
 */
async function summaries(payload) {
  const stored = await storedSummaries(JSON.parse(payload).ids).catch(() => []);
  if (stored) return { answer: stored };
  const reply = await askPython("POST", SUMMARIES, payload);
  await storeSummaries(reply.answer ?? []).catch(() => {});
  return reply;
}

/** @type {typeof backend.send} */
function send(path, method, payload) {
  const route = ANSWERED.exec(path)?.[1];
  if (route) return prebuiltAnswer(route);
  if (path === SUMMARIES) return summaries(String(payload));
  // Otherwise a browser that is short of space may clear the games. Firefox prompts, so ask only when needed.
  if (path === "games") navigator.storage?.persist?.().catch(() => {});
  if (path.endsWith("/roll")) engine.fetchAll();
  return askPython(method, path, payload);
}

export async function useDeviceBackend() {
  Object.assign(backend, { send, follow: followOnDevice });
  showWaits();
  watchForUpdates();
  // Refused storage is explained when a game is to be stored.
  const [ids] = await Promise.all([storedIds().catch(() => []), loadStyles("device/device")]);
  // The page's list is in localStorage, which can be full or cleared when the games are not.
  for (const id of ids) if (!savedGame(id).token) saveGame(id, { token: TOKEN });
}

/**
 * Links to clubs and seats need a server, so they are refused without waiting for Python.
 * @param {string} screen
 * @param {string[]} parts of the address after it
 */
export function refuseServerLink(screen, [, token]) {
  if (screen !== "club" && !(screen === "game" && token)) return;
  throw new Error(
    document.documentElement.dataset.site ? t("device.elsewhere.linked") : t("device.elsewhere"),
  );
}

export function fetchMissingFiles() {
  engine.start();
  engine.fetchAll();
  if (siteCache.state === "broken") cacheSite();
}

/** Called once the first screen is shown, so as not to delay it. */
export function getReady() {
  let state = "";
  const onChange = () => {
    if (state !== "ready" && engine.condition.state === "ready")
      setTimeout(() => engine.fetchAll(), DATA_DOWNLOAD_DELAY_MS);
    ({ state } = engine.condition);
  };
  engine.addEventListener("change", onChange);
  onChange();
  addEventListener("online", fetchMissingFiles);
  engine.start();
  cacheSite();
}
