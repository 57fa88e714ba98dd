// Serves one version of the static site from a cache. `ludo site` puts that version's list ahead of this,
// and copies in the modules that it imports, since not every browser takes a module as a service worker.

/* global VERSION */
import { cacheName, Downloads, STALLED_MS, wholeFile } from "./js/device/downloads.js";
import { IN_USE } from "./js/device/in-use.js";

const worker = /** @type {any} */ (self);
const SITE = new URL(".", location.href).href;
const CACHE = cacheName(SITE);
const PARALLEL_FETCHES = 6;
/** With no request for this long, the pages have finished loading. */
const QUIET_MS = 1000;
/** Every small file of this version, with its hash. @type {Record<string, string>} */
const FILES = Object.assign({}, VERSION.page, ...Object.values(VERSION.wording));
/** A cached list of what earlier versions have left. */
const OBSOLETE = `${VERSION.folder}obsolete`;

const cachedAddresses = async () =>
  (await (await caches.open(CACHE)).keys()).map(({ url }) => url.slice(SITE.length));

/** @param {string} address */
async function fetchAndCache(address) {
  /** @param {RequestCache} cache */
  const attempt = (cache) =>
    fetch(address, { integrity: FILES[address], cache, signal: AbortSignal.timeout(STALLED_MS) });
  // The browser's own cache has what the page has just loaded.
  const response = await attempt("force-cache").catch(() => attempt("reload"));
  // With storage full, the page still gets its file.
  await (await caches.open(CACHE)).put(address, response.clone()).catch(() => {});
  return response;
}

/** @type {Map<string, Promise<Response>>} */
const fetching = new Map();

/** The page may ask for a file that is already on its way to the cache. @param {string} address */
async function obtainFile(address) {
  const cached = await caches.match(address, { cacheName: CACHE });
  if (cached) return cached;
  const shared = fetching.get(address) ?? fetchAndCache(address).finally(() => fetching.delete(address));
  fetching.set(address, shared);
  return (await shared).clone();
}

/** Goes round again for as long as that gets further. @param {string[]} addresses */
async function cacheFiles(addresses) {
  for (let lacked = Infinity; ;) {
    const cached = new Set(await cachedAddresses());
    const queue = addresses.filter((address) => !cached.has(address));
    if (!queue.length) return;
    if (queue.length >= lacked) throw new Error(`${queue[0]} could not be cached`);
    lacked = queue.length;
    const fetchQueued = async () => {
      for (let next; (next = queue.pop());) await obtainFile(next);
    };
    await Promise.allSettled(Array.from({ length: PARALLEL_FETCHES }, fetchQueued));
  }
}

/** js/language/saved.js looks for the mark that this leaves. @param {string} language */
async function cacheLanguage(language) {
  await cacheFiles(Object.keys(VERSION.wording[language]));
  await (await caches.open(CACHE)).put(`${VERSION.folder}text/${language}/saved`, new Response());
}

/**
 * A first version leaves the large files to the page, which shows their progress. A later one takes over
 * only once it has them all, and every language that was used, so an update never breaks offline play.
 */
async function install() {
  await cacheFiles(Object.keys(VERSION.page));
  const cached = await cachedAddresses();
  for (const language of Object.keys(VERSION.wording))
    if (cached.some((address) => address.includes(`/text/${language}/`))) await cacheLanguage(language);
  if (!worker.registration.active) return;
  const downloads = new Downloads(SITE);
  for (const part of VERSION.parts) {
    if (!(await downloads.has(part))) await downloads.obtain(part);
    if (!(await downloads.has(part))) throw new Error(`${part.folder} could not be cached`);
  }
}

/** Deletes nothing yet, since a page of the last version may be loading at this moment. */
async function activate() {
  const own = [VERSION.folder, ...VERSION.parts.flatMap((part) => [wholeFile(part), `${part.folder}/`])];
  const others = (await cachedAddresses()).filter((address) => !own.some((each) => address.startsWith(each)));
  await (await caches.open(CACHE)).put(OBSOLETE, new Response(JSON.stringify(others))).catch(() => {});
  await worker.clients.claim();
}

/** Called for a page of this version. Another page, or a version on its way, might need the files. */
async function deleteObsolete() {
  const pages = await worker.clients.matchAll();
  if (pages.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  const cache = await caches.open(CACHE);
  for (const address of (await (await cache.match(OBSOLETE))?.json()) ?? []) await cache.delete(address);
  await cache.delete(OBSOLETE);
}

/**
 * A page names its language and its version's folder, and is told whether all that it needs is cached.
 * @param {any} event
 */
async function saveForPage({ data: { language, folder, wantsAnswer }, source }) {
  const isKept = await cacheFiles(Object.keys(VERSION.page))
    .then(() => cacheLanguage(language in VERSION.wording ? language : "en"))
    .then(() => true)
    .catch(() => false);
  const isReplaced = folder !== SITE + VERSION.folder;
  if (wantsAnswer) source.postMessage({ language, isKept, isReplaced });
  if (wantsAnswer && !isReplaced) await deleteObsolete();
}

/** A message with no language says that no game is on screen. @param {any} event */
const onMessage = (event) => event.waitUntil(event.data.language ? saveForPage(event) : worker.skipWaiting());

let quietTimer = 0;
/** @type {((value?: unknown) => void) | null} */
let releaseLock = null;

/**
 * Chromium stops this worker to let the next version take over. A request at that moment starts it again,
 * and the switch then waits for up to five minutes, however often it is asked for.
 */
function holdBackUpdate() {
  if (!releaseLock) {
    const quiet = new Promise((resolve) => (releaseLock = resolve));
    navigator.locks?.request(IN_USE, { mode: "shared" }, () => quiet).catch(() => {});
  }
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => {
    releaseLock?.();
    releaseLock = null;
  }, QUIET_MS);
}

/** @param {any} event */
function onFetch(event) {
  holdBackUpdate();
  /** @type {Request} */
  const request = event.request;
  const { origin, pathname } = new URL(request.url);
  const address = (origin + pathname).replace(SITE, "");
  if (address === "" || address === "index.html")
    event.respondWith(new Response(VERSION.index, { headers: { "Content-Type": "text/html" } }));
  else if (address in FILES) event.respondWith(obtainFile(address).catch(() => Response.error()));
  else if (address.startsWith("ludo-page-"))
    event.respondWith(caches.match(address, { cacheName: CACHE }).then((cached) => cached ?? fetch(request)));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", onFetch);
worker.addEventListener("message", onMessage);
