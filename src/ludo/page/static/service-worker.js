// Serves one version of the static site from a cache. `ludo site` puts that version's list ahead of this.

/* global VERSION */
const worker = /** @type {any} */ (self);
const SITE = new URL(".", location.href).href;
/** Shared by all versions, and by js/device/worker/downloads.js. An address never changes its content. */
const CACHE = `fair-ludo ${SITE}`;
const PARALLEL_FETCHES = 6;

/** @param {Record<string, string>} files each address with its hash */
async function cacheFiles(files) {
  const cache = await caches.open(CACHE);
  const wanted = Object.entries(files);
  async function fetchQueued() {
    for (let next; (next = wanted.pop());) {
      const [address, integrity] = next;
      if (await cache.match(address)) continue;
      // The browser's own cache has what the page has just loaded.
      const response = await fetch(address, { integrity }).catch(() =>
        fetch(address, { integrity, cache: "reload" }),
      );
      await cache.put(address, response);
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, fetchQueued));
}

/** @param {Request} request */
const languageOf = ({ url }) => /\/text\/([^/]+)\/\w+\.json$/.exec(url)?.[1] ?? "";

/**
 * A first version leaves the large files to the page, which shows their progress. A later one takes
 * over only once it has them all, and the cached language, so an update never breaks offline play.
 */
async function install() {
  const languages = (await (await caches.open(CACHE)).keys()).map(languageOf);
  const wording = Object.assign({}, ...languages.map((language) => VERSION.wording[language]));
  await cacheFiles({ ...VERSION.page, ...wording, ...(worker.registration.active && VERSION.parts) });
}

/** Cache all of one language, and drop any other. @param {string} language */
async function cacheLanguage(language) {
  await cacheFiles(VERSION.wording[language] ?? VERSION.wording.en);
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    const isOwn = request.url.startsWith(SITE + VERSION.folder) && language in VERSION.wording;
    if (isOwn && !["", language].includes(languageOf(request))) await cache.delete(request);
  }
}

/** Two at once would each delete what the other had cached. @type {Promise<unknown>} */
let lastLanguage = Promise.resolve();

/** The page names its language, or says that no game is on screen. @param {any} event */
function onMessage(event) {
  const { language, wantsAnswer } = event.data;
  if (!language) return worker.skipWaiting();
  const answer = (/** @type {boolean} */ isKept) => () =>
    wantsAnswer && event.source.postMessage({ language, isKept });
  lastLanguage = lastLanguage.then(() => cacheLanguage(language)).then(answer(true), answer(false));
  event.waitUntil(lastLanguage);
}

async function activate() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    const address = request.url.slice(SITE.length);
    if (!address.startsWith(VERSION.folder) && !(address in VERSION.parts)) await cache.delete(request);
  }
  await worker.clients.claim();
}

/** @param {any} event */
function onFetch(event) {
  /** @type {Request} */
  const request = event.request;
  const { origin, pathname } = new URL(request.url);
  const address = (origin + pathname).replace(SITE, "");
  if (address === "" || address === "index.html")
    event.respondWith(new Response(VERSION.index, { headers: { "Content-Type": "text/html" } }));
  else if (address in VERSION.page || address in (VERSION.wording[languageOf(request)] ?? {}))
    event.respondWith(caches.match(address, { cacheName: CACHE }).then((cached) => cached ?? fetch(request)));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", onFetch);
worker.addEventListener("message", onMessage);
