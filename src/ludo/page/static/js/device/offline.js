// Registers the service worker, which caches the site for offline use, and switches to newer versions.

import { fileAddress } from "../dom.js";
import { recall, remember } from "../storage.js";
import { Backoff } from "./backoff.js";
import { engine } from "./engine.js";
import { IN_USE } from "./in-use.js";

/** When a tab in use was last unloaded. It holds no lock while it reloads, so it is given time to come back. */
const UNLOADED_AT = "unloaded-at";
const RELOAD_MS = 30_000;
const POLL_MS = 1000;
/** WebKit never answers again, until it is restarted, if a page was left while it was first registering. */
const ANSWER_MS = 20_000;

/** @typedef {"due" | "broken" | "unkept" | "ready"} CacheState */

/** Fires "change". */
export const siteCache = Object.assign(new EventTarget(), { state: /** @type {CacheState} */ ("due") });

/** @param {CacheState} state */
function report(state) {
  siteCache.state = state;
  siteCache.dispatchEvent(new Event("change"));
}

const isAtHome = () => ["", "#", "#/"].includes(location.hash);

function markUse() {
  /** @type {(value?: unknown) => void} */
  let release = () => {};
  const update = () => {
    const releaseLast = release;
    const left = new Promise((resolve) => (release = resolve));
    const hold = () => (remember(UNLOADED_AT, null), left);
    if (!isAtHome()) navigator.locks.request(IN_USE, { mode: "shared" }, hold);
    releaseLast();
  };
  addEventListener("hashchange", update);
  addEventListener("pagehide", () => isAtHome() || remember(UNLOADED_AT, Date.now()));
  update();
}

const mayBeReloading = () => Math.abs(Date.now() - Number(recall(UNLOADED_AT))) < RELOAD_MS;

/** Taking over reloads every tab, so none may be showing a game, and this one must not be busy. */
async function mayTakeOver() {
  if (mayBeReloading()) return false;
  const { held = [], pending = [] } = await navigator.locks.query();
  if (mayBeReloading()) return false; // It may have let go of its lock just now.
  const isBusy = engine.isAwaited || document.querySelector("dialog[open], input[type=text]:focus");
  return isAtHome() && !isBusy && ![...held, ...pending].some(({ name }) => name === IN_USE);
}

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Whether another version has taken over. This one's files are kept for as long as its page is open. */
let isReplaced = false;

/** The browser may switch long after it was asked to, when a game has begun. So the reload waits too. */
function noteReplacement() {
  let hadOne = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    isReplaced ||= hadOne;
    hadOne = true;
  });
}

async function switchIfIdle() {
  if (!(registration?.waiting || isReplaced) || !(await mayTakeOver())) return;
  if (isReplaced) return location.reload();
  // A tab that has just come to the first screen is about to fetch its files.
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (await mayTakeOver()) registration?.waiting?.postMessage("take over");
}

const backoff = new Backoff(async () => {
  await cacheSite();
  if (registration?.active) await registration.update().catch(() => backoff.schedule());
});

/** The worker answers whether it now has the page, and all of the language. @param {MessageEvent} event */
function onCached({ data }) {
  isReplaced = Boolean(data.isReplaced && navigator.serviceWorker.controller);
  if (data.language !== document.documentElement.lang) return;
  if (data.isKept) report("ready");
  else reportBroken();
}

function reportBroken() {
  report("broken");
  backoff.schedule();
}

export const lookForUpdate = () => registration?.update().catch(() => {});

/** What a failed version had fetched stays in the cache, so the next attempt goes on from there. */
function watchInstalling() {
  const installing = registration?.installing;
  if (!installing) return;
  installing.onstatechange = () => {
    if (installing.state === "installed") installing.onstatechange = null;
    else if (registration?.active) backoff.schedule();
    else reportBroken();
  };
}

/** A waiting version needs the language too. */
function cacheLanguage() {
  const active = registration?.active ?? navigator.serviceWorker.controller;
  if (!active) return;
  navigator.serviceWorker.onmessage = onCached;
  const language = document.documentElement.lang;
  active.postMessage({ language, folder: fileAddress(""), wantsAnswer: true });
  (registration?.installing ?? registration?.waiting)?.postMessage({ language });
}

/** Call it again to retry. */
export async function cacheSite() {
  if (!navigator.serviceWorker) return report("unkept");
  const silence = setTimeout(() => navigator.serviceWorker.controller || report("unkept"), ANSWER_MS);
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch (error) {
    if (navigator.serviceWorker.controller) return cacheLanguage();
    return error instanceof TypeError ? reportBroken() : report("unkept");
  } finally {
    clearTimeout(silence);
  }
  registration.onupdatefound = watchInstalling;
  watchInstalling();
  navigator.serviceWorker.ready.then((ready) => ((registration = ready), cacheLanguage()));
}

export function watchForUpdates() {
  if (!navigator.serviceWorker) return;
  markUse();
  noteReplacement();
  addEventListener("wordingchange", () => {
    if (siteCache.state === "ready") report("due");
    cacheLanguage();
  });
  setInterval(switchIfIdle, POLL_MS);
}
