// The static site: this device answers in place of a server.

import { ApiError, backend } from "../api.js";
import { fileAddress, loadStyles } from "../dom.js";
import { savedGame } from "../saved.js";
import { remember } from "../storage.js";
import { t } from "../wording.js";
import { Backoff } from "./backoff.js";
import { waitForBots } from "./bots-download.js";
import { engine } from "./engine.js";
import { followOnDevice } from "./following.js";
import { storedIds, storedSummaries } from "./indexeddb.js";
import "./installing.js";
import { cacheSite, lookForUpdate, siteCache, watchForUpdates } from "./offline.js";
import { persistence } from "./persistence.js";
import { showWaits } from "./progress.js";

/** `ludo site` has written the answers to these, so that the first screen does not wait for Python. */
const ANSWERED = /^internal\/(catalog|boards\/\w+)$/;
const SUMMARIES = "internal/games/summaries";
/** A seat whose bot needs the data files. */
const STRONG_BOT = /^bot:(hard|expert)$/;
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
export async function askPython(method, path, payload) {
  const reply = await engine.ask(method, path, payload);
  if (!reply) throw new ApiError(t(`device.failure.${engine.condition.failure}`), "offline");
  return reply;
}

/**
 * There is no game if the player gives up waiting for its bots.
 * @param {string} payload
 */
async function createGame(payload) {
  persistence.ask();
  if (Object.values(JSON.parse(payload).seats ?? {}).some((seat) => STRONG_BOT.test(seat))) {
    const from = location.hash;
    await askPython("GET", "internal/catalog");
    if (!(await waitForBots(from))) return { answer: null };
  }
  return askPython("POST", "games", payload);
}

/** A file of all games is easily taken for a record. @param {Blob} file */
async function refuseGamesFile(file) {
  if (await (await import("./games-file.js")).formatOf(file))
    throw new ApiError(t("device.not_a_record", { button: t("device.backup") }), "invalid");
}

/** @param {string} record */
async function review(record) {
  const { storedReview, storeReview } = await import("./stored-reviews.js");
  const stored = await storedReview(record);
  if (stored) return { answer: stored };
  const reply = await askPython("POST", "internal/review", record);
  if (reply.answer && !("done" in reply.answer)) await storeReview(record, reply.answer);
  return reply;
}

/** @type {typeof backend.send} */
async function send(path, method, payload) {
  const route = ANSWERED.exec(path)?.[1];
  if (route) return prebuiltAnswer(route);
  if (path === SUMMARIES)
    return { answer: await storedSummaries(JSON.parse(String(payload)).ids).catch(() => []) };
  if (path === "games") return createGame(String(payload));
  if (path === "internal/review") return review(String(payload));
  if (payload instanceof File) await refuseGamesFile(payload);
  if (path.endsWith("/roll")) engine.fetchAll();
  // By then the page has dropped it from its list, and it may have been the last game to lose.
  if (method === "DELETE")
    return askPython(method, path).finally(() => setTimeout(() => persistence.check()));
  return askPython(method, path, payload);
}

/**
 * Put stored games at the top of the page's list, the last played first.
 * @param {string[]} ids
 */
export async function listGames(ids) {
  const played = new Map((await storedSummaries(ids)).map(({ id, updated }) => [id, updated]));
  const now = Date.now();
  [...ids]
    .sort((a, b) => (played.get(a) ?? 0) - (played.get(b) ?? 0))
    .forEach((id, index) => remember(`game.${id}`, { ...savedGame(id), token: TOKEN, opened: now + index }));
}

/** The page's list is in localStorage, which can be full or cleared when the games are not. */
const listStoredGames = async () => listGames((await storedIds()).filter((id) => !savedGame(id).token));

export async function useDeviceBackend() {
  Object.assign(backend, { send, follow: followOnDevice });
  showWaits();
  watchForUpdates();
  // Refused storage is explained when a game is to be stored.
  await Promise.all([listStoredGames().catch(() => {}), persistence.check(), loadStyles("device/device")]);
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
  // An installed app may go for weeks without a launch, and a file may be missing because it was replaced.
  lookForUpdate();
}

/** Called once the first screen is shown, so as not to delay it. */
export function getReady() {
  const backoff = new Backoff(fetchMissingFiles);
  let wasReady = false;
  const onChange = () => {
    const { state, offline, failure } = engine.condition;
    if (state === "ready" && !wasReady) setTimeout(() => engine.fetchAll(), DATA_DOWNLOAD_DELAY_MS);
    wasReady = state === "ready";
    if (state === "failed" ? failure === "download" : wasReady && offline === "broken") backoff.schedule();
    else if (wasReady) backoff.reset();
  };
  engine.addEventListener("change", onChange);
  onChange();
  addEventListener("online", fetchMissingFiles);
  document.addEventListener("visibilitychange", () => document.hidden || fetchMissingFiles());
  engine.start();
  cacheSite();
}
