// Registers the service worker, which caches the site for offline use, and switches to newer versions.

import { engine } from "./engine.js";

/** A shared lock, held by each tab that shows anything but the first screen. */
const IN_USE = "fair-ludo in use";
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
    if (!isAtHome()) navigator.locks.request(IN_USE, { mode: "shared" }, () => left);
    releaseLast();
  };
  addEventListener("hashchange", update);
  update();
}

/** Taking over reloads every tab, so none may be showing a game, and this one must not be busy. */
async function mayTakeOver() {
  const { held = [], pending = [] } = await navigator.locks.query();
  const isBusy = engine.isAwaited || document.querySelector("dialog[open], input[type=text]:focus");
  return isAtHome() && !isBusy && ![...held, ...pending].some(({ name }) => name === IN_USE);
}

/** A tab whose version has been replaced has lost its files. */
function reloadWhenReplaced() {
  let hadOne = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hadOne) location.reload();
    hadOne = true;
  });
}

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** The worker answers whether it now has all of the language. @param {MessageEvent} event */
function onCached({ data }) {
  if (data.language === document.documentElement.lang) report(data.isKept ? "ready" : "broken");
}

/** A waiting version needs the language too. */
function cacheLanguage() {
  const active = registration?.active ?? navigator.serviceWorker.controller;
  if (!active) return;
  report("due");
  navigator.serviceWorker.onmessage = onCached;
  const language = document.documentElement.lang;
  active.postMessage({ language, wantsAnswer: true });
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
    return report(error instanceof TypeError ? "broken" : "unkept");
  } finally {
    clearTimeout(silence);
  }
  const { installing } = registration;
  report("due");
  navigator.serviceWorker.ready.then((ready) => ((registration = ready), cacheLanguage()));
  installing?.addEventListener("statechange", () => {
    if (installing.state === "redundant" && !registration?.active) report("broken");
  });
}

export function watchForUpdates() {
  if (!navigator.serviceWorker) return;
  markUse();
  reloadWhenReplaced();
  addEventListener("wordingchange", cacheLanguage);
  setInterval(async () => {
    if (registration?.waiting && (await mayTakeOver())) registration.waiting?.postMessage("take over");
  }, POLL_MS);
  // An installed app may go for weeks without a launch.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || registration?.update().catch(() => {}),
  );
}
