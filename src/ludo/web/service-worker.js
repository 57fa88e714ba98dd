// Serves one version of the static site from a cache. `ludo site` puts that version's list ahead of this.

/* global VERSION */
const worker = /** @type {any} */ (self);
const SITE = new URL(".", location.href).href;
/** Shared by all versions, and by js/device/worker/downloads.js. An address never changes its content. */
const CACHE = `fair-ludo ${SITE}`;
const AT_ONCE = 6;

/**
 * A first version leaves the large files to the page, which shows their progress. A later one takes
 * over only once it has them all, so it never leaves a device less able to play than before.
 */
async function install() {
  const cache = await caches.open(CACHE);
  const wanted = Object.entries({ ...VERSION.page, ...(worker.registration.active && VERSION.parts) });
  async function fetchInTurn() {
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
  await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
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
  else if (address in VERSION.page)
    event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", onFetch);
// The page says when no game is on screen.
worker.addEventListener("message", () => worker.skipWaiting());
