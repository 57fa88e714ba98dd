// The static site: this device answers in place of a server.

import { ApiError, backend } from "../api.js";
import { fileAddress, loadStyles } from "../dom.js";
import { savedGame, saveGame } from "../saved.js";
import { t } from "../wording.js";
import { engine } from "./engine.js";
import { followOnDevice } from "./following.js";
import "./installing.js";
import { keeping, keepSite, watchForUpdates } from "./offline.js";
import { showWaits } from "./progress.js";
import { keepSummaries, storedIds, storedSummaries } from "./indexeddb.js";

/** @import { Reply } from "../api.js" */

/** `ludo site` has written the answers to these, so that the first screen does not wait for Python. */
const ANSWERED = /^internal\/(catalog|boards\/\w+)$/;
const SUMMARIES = "internal/games/summaries";
/** As `OWNER` in device/browser.py. Any would do: it only puts a game in the page's list. */
const TOKEN = "device";
/** The rest of the download waits so long for the first roll, so as not to hold that up. */
const REST_DUE_MS = 10_000;

/** @param {string} route */
async function writtenAnswer(route) {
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
  await keepSummaries(reply.answer ?? []).catch(() => {});
  return reply;
}

/** @type {typeof backend.send} */
function send(path, method, payload) {
  const route = ANSWERED.exec(path)?.[1];
  if (route) return writtenAnswer(route);
  if (path === SUMMARIES) return summaries(String(payload));
  // Or a browser that is short of room may clear the games. Firefox asks the player, so it waits for a reason.
  if (path === "games") navigator.storage?.persist?.().catch(() => {});
  if (path.endsWith("/roll")) engine.fetchAll();
  return askPython(method, path, payload);
}

export async function standInForServer() {
  Object.assign(backend, { send, follow: followOnDevice });
  showWaits();
  watchForUpdates();
  // Refused storage is explained when a game is to be stored.
  const [ids] = await Promise.all([storedIds().catch(() => []), loadStyles("device/device")]);
  // The page's list is in localStorage, which can be full or cleared when the games are not.
  for (const id of ids) if (!savedGame(id).token) saveGame(id, { token: TOKEN });
}

/**
 * A link to a club, or to a seat, is a server's. That can be said with no wait for Python.
 * @param {string} screen
 * @param {string[]} parts of the address after it
 */
export function refuseServersLink(screen, [, token]) {
  if (screen !== "club" && !(screen === "game" && token)) return;
  throw new Error(
    document.documentElement.dataset.site ? t("device.elsewhere.linked") : t("device.elsewhere"),
  );
}

export function fetchWhatIsLacking() {
  engine.start();
  engine.fetchAll();
  if (keeping.state === "broken") keepSite();
}

/** Once the first screen is shown, which nothing may hold up. */
export function getReady() {
  let state = "";
  const onChange = () => {
    if (state !== "ready" && engine.condition.state === "ready")
      setTimeout(() => engine.fetchAll(), REST_DUE_MS);
    ({ state } = engine.condition);
  };
  engine.addEventListener("change", onChange);
  onChange();
  addEventListener("online", fetchWhatIsLacking);
  engine.start();
  keepSite();
}
