"""The static site on a phone, from a plain file server: bytes, a bad line, launches and bots' moves.

`page.py` runs this.
"""

import gzip
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Browser

from tests.support.file_server import SUB_PATH, FileServer
from tests.web.browser import Visitor
from tests.web.sites import arrive, wait_until_offline_ready

BUDGET_KB = 150  # to reach the board, compressed as sent
SLOWDOWN = 4
RUNNING_SECONDS = 0.002
LAUNCHES = 5
DROP_BYTES = 1_500_000
# Notes what has been loaded when the first screen shows, and how long a bot takes to choose and store a move.
STOPWATCH = """
new MutationObserver(() => {
  if (!document.querySelector(".home-page")) return;
  window.firstScreen ??= performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
}).observe(document, { childList: true, subtree: true });

window.botMoves = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (asked) {
  const [began, done] = [performance.now(), new AbortController()];
  let isMove = false;
  const hear = ({ data }) => {
    isMove ||= Boolean(data.frame) && JSON.parse(data.frame).type === "move";
    if (data.id !== asked.id) return;
    if (isMove) botMoves.push(performance.now() - began);
    done.abort();
  };
  if (asked.path?.endsWith("/bot")) this.addEventListener("message", hear, { signal: done.signal });
  post.call(this, asked);
};
"""
# With every pawn out, few moves are forced.
CROWDED = {"start_out": "4"}


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    """Chromium's own throttling leaves workers alone, so its renderers are stopped for most of the time."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in processes if process["type"] == "renderer"]
    is_over = threading.Event()

    def for_all(sign: signal.Signals) -> None:
        for renderer in renderers:
            with suppress(ProcessLookupError):
                os.kill(renderer, sign)

    def throttle() -> None:
        while not is_over.is_set():
            began = time.perf_counter()
            time.sleep(RUNNING_SECONDS)
            for_all(signal.SIGSTOP)
            time.sleep((SLOWDOWN - 1) * (time.perf_counter() - began))
            for_all(signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def against(browser: Browser, files: FileServer, bot: str) -> Visitor:
    def visit(device: dict, url: str, settings: dict) -> Visitor:
        visitor = Visitor(browser, url, device, settings)
        visitor.context.add_init_script(STOPWATCH)
        return visitor

    seats = {"red": "human", **dict.fromkeys(("green", "yellow", "blue"), f"bot:{bot}")}
    return arrive(visit, files, {"seats": seats, "changes": CROWDED}, speed="instant")


def report_bytes(visitor: Visitor, files: FileServer) -> None:
    visitor.button("Play").wait_for()
    paths = [f"/{SUB_PATH}/index.html", *visitor.page.evaluate("firstScreen")]
    bodies = [(files.root / path.removeprefix("/")).read_bytes() for path in paths]
    plain, packed = sum(map(len, bodies)) / 1000, sum(len(gzip.compress(body)) for body in bodies) / 1000
    print(f"site, first screen: {packed:.1f} kB gzipped, or {plain:.1f} kB plain, in {len(bodies)} files")


def report_first_roll(visitor: Visitor, files: FileServer, bot: str) -> None:
    visitor.use(visitor.button("Play"))
    visitor.wait_for_turn()
    print(f"site, before the first roll against {bot}: {sum(size for _, size in files.sent) / 1e6:.2f} MB")


def report_bad_line(visitor: Visitor, files: FileServer) -> None:
    wait_until_offline_ready(visitor)
    sent, needed = sum(size for _, size in files.sent) / 1e6, files.first_visit_bytes() / 1e6
    print(f"site, first visit with {files.drops} dropped connections: {sent:.2f} MB for {needed:.2f} MB")


def report_launches(visitor: Visitor) -> None:
    address, seconds = visitor.page.url, []
    for _ in range(LAUNCHES):
        visitor.reopen()
        visitor.page.goto(address)
        visitor.wait_for_turn()
        seconds.append(visitor.page.evaluate("performance.now()") / 1000)
    print(f"site, repeat launch: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")


def report_moves(visitor: Visitor, label: str, moves: int) -> None:
    while len(times := visitor.page.evaluate("botMoves")) < moves:
        visitor.act()
    print(f"site, {label}: median {statistics.median(times):.0f} ms, at most {max(times):.0f} ms")


def report_site(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, FileServer(folder) as files:
        visitor = against(browser, files, "medium")
        report_bytes(visitor, files)
        report_first_roll(visitor, files, "medium")
        visitor.context.close()

        files.sent = []
        visitor = against(browser, files, "hard")
        report_first_roll(visitor, files, "hard")
        address = visitor.page.url
        wait_until_offline_ready(visitor.open())
        visitor.page.goto(address)
        report_launches(visitor)
        with slowed(browser):
            visitor.page.wait_for_timeout(2000)  # A player looks at the board before rolling.
            report_moves(visitor, f"hard, slowed {SLOWDOWN} times", 100)
        visitor.context.close()

        files.sent, files.drops_after = [], DROP_BYTES
        visitor = against(browser, files, "expert")
        report_bad_line(visitor, files)
        visitor.use(visitor.button("Play"))
        report_moves(visitor, "expert", 40)
        visitor.context.close()
