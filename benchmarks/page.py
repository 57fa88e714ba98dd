"""The page on a 390 x 844 phone: the wait between your rolls, bytes to reach the board, and sizes.

Run `python benchmarks/page.py`. It needs the test dependencies and Chromium, and `npm ci` for the
static site, which it measures last.
"""

import argparse
import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).parent.parent))

from static_site import BUDGET_KB, report_site

from ludo.page.wording import languages
from tests.support.client import RemoteGame, client_for
from tests.support.server import ServerProcess
from tests.web.browser import PHONE, Visitor, chromium, reach_the_board, record_at
from tests.web.speech import Speech

AGAINST_BOTS = {"red": "human", "green": "bot:medium", "yellow": "bot:medium", "blue": "bot:medium"}
# Every bot has pawns to move here, which takes longer to show than the lost moves of an opening.
MIDDLE_GAME = "red:0,4,17,30 green:0,6,20,33 yellow:0,3,12,37 blue:0,8,15,28 turn:red"
FOUR_NEIGHBOURS = "red:7,8,9,10 green:0,0,0,0 yellow:0,0,0,0 blue:0,0,0,0 turn:red"
# A player who never stops to think, and notes when each roll is made and whether it was an extra one.
QUICK_PLAYER = """() => {
  window.rolls = [];
  const turn = document.querySelector(".turn");
  const act = () => {
    if (turn.dataset.expects === "move") turn.querySelector(".choice:last-child").click();
    if (turn.dataset.expects !== "roll") return;
    rolls.push([performance.now() / 1000, turn.textContent.includes("again")]);
    turn.querySelector(".die-button").click();
  };
  setInterval(act, 16);
}"""


def report_bytes(browser: Browser, url: str, language: str) -> None:
    visitor = Visitor(browser, url, PHONE, speech=Speech(language))
    sizes = [size for _, size in reach_the_board(visitor)]
    sent = f"{sum(sizes) / 1000:.1f} kB of {BUDGET_KB}, compressed and with headers"
    print(f"to reach the board, {language}: {sent}, in {len(sizes)} requests")
    visitor.context.close()


def report_sizes(visitor: Visitor) -> None:
    parts = {
        "board": ".board",
        "die": ".die",
        "pawn, with its rim and shadow": '.pawn[data-step="8"] .sprite',
        "move button": ".choice",
    }
    for name, selector in parts.items():
        box = visitor.page.locator(selector).first.bounding_box()
        print(f"{name}: {box['width']:.0f} x {box['height']:.0f} px")
    visitor.context.close()


def report_pace(visitor: Visitor, seconds: float) -> None:
    visitor.page.evaluate(QUICK_PLAYER)
    visitor.page.wait_for_timeout(seconds * 1000)
    rolls = visitor.page.evaluate("rolls")
    gaps = [(later - earlier, is_extra) for (earlier, _), (later, is_extra) in pairwise(rolls)]
    for label, waits in (
        ("between your rolls", [gap for gap, _ in gaps]),
        ("the same without extra rolls", [gap for gap, is_extra in gaps if not is_extra]),
    ):
        print(
            f"{label}: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s, of {len(waits)}"
        )
    visitor.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=100, help="how long to play at the default speed")
    parser.add_argument("--pace-only", action="store_true", help="measure only the wait between your rolls")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder) as server,
        client_for(server) as client,
        chromium() as browser,
    ):

        def seated(record: str) -> Visitor:
            return Visitor(browser, server.url, PHONE).sit(
                RemoteGame.create(client, AGAINST_BOTS, record=record)
            )

        report_pace(seated(record_at(MIDDLE_GAME)), options.seconds)
        if options.pace_only:
            return
        for language in languages():
            report_bytes(browser, server.url, language)
        report_sizes(seated(record_at(FOUR_NEIGHBOURS, lines="red 2")))
        for context in browser.contexts:
            context.close()
        report_site(browser)


if __name__ == "__main__":
    main()
