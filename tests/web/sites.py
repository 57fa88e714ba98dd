"""A person at the static site."""

import json

from tests.web.browser import PHONE

# A first start compiles all of Python, and a review runs plain.
SITE_PATIENCE_MS = 90_000
# A short game of red against `hard`.
SHORT_DRAFT = {
    "seats": {"red": "human", "yellow": "bot:hard"},
    "preset": "quick",
    "changes": {"pawns": "2", "start_out": "2"},
}
HOLD_PYTHON = """{
  const released = new Promise((resolve) => (window.releasePython = resolve));
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) { released.then(() => post.call(this, message)); };
}"""

_ON_SHELF = """async ([mode, work, value]) => {
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await done(indexedDB.open("fair-ludo"));
  const transaction = database.transaction(["games", "events"], mode);
  const [games, events] = ["games", "events"].map((name) => transaction.objectStore(name));
  database.close();
  if (work === "dump") {
    const requests = [games.getAll(), events.getAllKeys(), events.getAll()];
    const [rows, keys, bodies] = await Promise.all(requests.map(done));
    return { games: rows, events: keys.map((key, index) => [key, bodies[index]]) };
  }
  for (const game of value.games) games.put(game);
  for (const [key, body] of value.events) events.put(body, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def arrive(visit, files, draft=SHORT_DRAFT, device=PHONE, **settings):
    visitor = visit(device, url=files.origin, settings={"autoMove": False, **settings})
    visitor.url = files.url
    visitor.context.set_default_timeout(SITE_PATIENCE_MS)
    visitor.context.add_init_script(
        f"location.host && (localStorage['ludo.draft'] ??= {json.dumps(json.dumps(draft))})"
    )
    return visitor.open()


def wait_until_offline_ready(visitor):
    visitor.page.locator(".readiness[data-state=ready]").wait_for()
    visitor.page.evaluate("dispatchEvent(new Event('online'))")  # or the rest waits for the first roll
    visitor.page.locator(".readiness[data-offline=ready]").wait_for()


def has_waiting_update(page):
    return page.evaluate("async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting)")


def cached(page):
    """The addresses in the site's cache."""
    return page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"
    )


def stored(page):
    return page.evaluate(_ON_SHELF, ["readonly", "dump", None])


def store(page, dump):
    page.evaluate(_ON_SHELF, ["readwrite", "load", dump])


def events_of(page, game_id):
    return [json.loads(body) for (owner, _), body in stored(page)["events"] if owner == game_id]
