"""Real Chromium, and a person at it. The screenshots and the page benchmark use this too."""

import json
import os
import shutil
import time
from contextlib import closing, contextmanager
from itertools import cycle
from math import dist
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.web.speech import ENGLISH
from tests.web.tabs import Tab

MISSING_CHROMIUM = (
    "Chromium is not installed: install it (apt-get install chromium), or name a browser in LUDO_CHROMIUM"
)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# A name that is not localhost, so that pages on it are as insecure as on a home network.
LAN_NAME = "ludo.test"
PATIENCE_MS = 30_000
# A first review on a board may have to wait for the compiler.
REVIEW_PATIENCE_MS = 150_000

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {**PHONE, "viewport": {"width": 844, "height": 390}}
SHORT_KEYBOARD = {"viewport": {"width": 360, "height": 640}}
SHORT_PHONE = {**PHONE, **SHORT_KEYBOARD}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    # Each of these would cost more than the page itself: an emulated GPU, and the address bar's own pages.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,MediaRouter,"
    # A page that is left for another keeps its frame and its process, and so its compiled code.
    "SpareRendererForSitePerProcess,RenderDocument",
    "--disable-site-isolation-trials",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_TAB_STOPS = 80
_DOUBLE_TAP_SECONDS = 0.62
# So many pixels apart, two taps in a row are no double tap. Nor are two at these spots on the die.
_APART = 50
_DIE_SPOTS = ({"x": 10, "y": 38}, {"x": 66, "y": 38})
_AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
_KEEP_TOKEN = """([key, token]) => {
  const saved = localStorage.getItem(key);
  localStorage.setItem(key, JSON.stringify({...JSON.parse(saved), token, opened: Date.now()}));
}"""
_HAS_ARRIVED = """() => {
  if (!document.querySelector(".lobby")) return document.querySelector(".table[data-seq]") !== null;
  return !JSON.parse(localStorage.getItem(`ludo.game.${location.hash.split("/")[2]}`))?.offer;
}"""
# Null once it has been redrawn.
_HAS_FOCUS = "node => node.isConnected ? node === document.activeElement : null"
# Null unless it is wholly in view, since a tap would first scroll to it.
_MIDDLE = """([node]) => {
  const box = node?.getBoundingClientRect();
  if (!box) return null;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isOnTop = (y) => node.contains(document.elementFromPoint(x, y));
  return isOnTop(box.top + 2) && isOnTop(box.bottom - 2) ? [x, y] : null;
}"""
# Asked on every frame. A locator would ask at ever longer intervals, of up to half a second.
_TABLE = """([wants, after]) => {
  const table = document.querySelector(".table[data-seq]");
  const turn = table?.querySelector(".turn");
  if (!turn?.checkVisibility() || table.dataset.seq === after) return null;
  if (wants && !wants.includes(turn.dataset.expects)) return null;
  const lastMove = [...turn.querySelectorAll(".choice")].at(-1)?.dataset.move;
  return JSON.stringify([turn.dataset.expects, table.dataset.seq, lastMove]);
}"""


def find_chromium():
    return os.environ.get("LUDO_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch(browser_type, *flags):
    return closing(browser_type.launch(executable_path=find_chromium(), args=[*_FLAGS, *flags]))


@contextmanager
def chromium(*flags):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright.chromium, *flags) as browser:
        yield browser


def record_at(position, rules="classic", lines=""):
    """The record of a game that begins in a position. `lines` are further headers, then rolls."""
    players = " ".join(part.split(":")[0] for part in position.split(" turn:")[0].split())
    return f"ludo: 1\nplayers: {players}\nrules: {rules}\nposition: {position}\n{lines}"


def new_context(browser, speech, **options):
    context = browser.new_context(**{"locale": speech.browser_locale, **options})
    context.set_default_timeout(PATIENCE_MS)
    speech.offer(context)
    return context


class Visitor:
    """A person with a browser of their own, who uses touch on a phone and only the keys elsewhere.

    With a `pool`, the tab may be one that an earlier visitor has left.
    """

    def __init__(self, browser, url, device=DESKTOP, settings=None, speech=ENGLISH, pool=None, **options):
        self.url = url
        self.speech = speech
        self.touches = device.get("has_touch", False)
        options = {**device, **options}
        if pool:
            self.tab = pool.acquire(url, settings, speech, **options)
        else:
            stored = [{"name": "ludo.settings", "value": json.dumps(settings)}]
            state = (
                {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]} if settings else None
            )
            self.tab = Tab(new_context(browser, speech, **options, storage_state=state))
        self.context, self.errors = self.tab.context, self.tab.errors
        self._recent_taps = []
        self._die_spots = cycle(_DIE_SPOTS)
        self._take_page()

    def reopen(self):
        """Close the page, and take a blank one."""
        self.page.close()
        self.tab.new_page()
        self._take_page()

    def _take_page(self):
        self.page = self.tab.page
        self.status = self.page.locator("#status")
        self.detail = self.page.locator(".turn .detail")
        one, two = (
            self.page.get_by_role("button", name=self.speech.say(key))
            for key in ("table.roll_button", "table.roll_two_button")
        )
        self.die = one.or_(two)
        self.sheet = self.page.get_by_role("dialog").last

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/#/{fragment}")
        return self

    def hold(self, game, token=None):
        """Open a RemoteGame as the device that has its token."""
        self.page.goto(f"{self.url}/icons/icon.svg")  # which runs no script
        self.page.evaluate(_KEEP_TOKEN, [f"ludo.game.{game.id}", token or game.token])
        return self.open(f"game/{game.id}")

    def sit(self, game, token=None):
        """The same, and wait for the board."""
        self.hold(game, token)
        self.page.locator(".table[data-seq]").wait_for()
        return self

    def wait_for_arrival(self):
        """At the table or in the lobby, where a page adds to the dice and must not be beaten by a start."""
        self.page.wait_for_function(_HAS_ARRIVED)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def choice(self, move):
        return self.page.locator(f'.turn [data-move="{move}"]')

    def reach(self, control):
        """Press Tab until the control has the focus."""
        expect(control).to_be_enabled()
        node = control.element_handle()  # since to find it by its role after each Tab is slow
        for _ in range(_TAB_STOPS):
            while (has_focus := node.evaluate(_HAS_FOCUS)) is None:
                node = control.element_handle()
            if has_focus:
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def use(self, control):
        """Press a button, follow a link or flip a switch."""
        if self.touches:
            self._tap_apart(control)
        else:
            self.reach(control)
            self.page.keyboard.press("Space" if control.get_attribute("type") == "checkbox" else "Enter")

    @contextmanager
    def seats(self):
        """Open the first screen's sheet of seats, and close it afterwards."""
        self.use(self.page.locator(".company"))
        self.page.locator(".seats-sheet .seat").first.wait_for()
        yield
        self.close_sheet()

    def pick(self, label):
        """Choose one of a row of options. On the first screen it may be among the seats."""
        option = self.page.get_by_role("radio", name=label, exact=True)
        option.or_(self.page.locator("body:not(:has(dialog)) .company")).first.wait_for()
        if not option.count():
            with self.seats():
                self.pick(label)
            return
        if self.touches:
            option.tap()
            return
        self.reach(self.page.locator("fieldset", has=option).locator(":checked"))
        while not option.is_checked():
            self.page.keyboard.press("ArrowRight")

    def tool(self, name):
        """Press one of the table's buttons, at a keyboard by the key that it shows."""
        control = self.button(name)
        expect(control).to_be_enabled()
        if self.touches:
            self._tap_apart(control)
        else:
            self.page.keyboard.press(control.get_attribute("aria-keyshortcuts").lower())

    def close_sheet(self):
        sheets = self.page.locator("dialog")
        self.sheet.wait_for()
        count = sheets.count()
        self._tap_apart(
            self.sheet.get_by_label(self.speech.say("common.close"))
        ) if self.touches else self.page.keyboard.press("Escape")
        expect(sheets).to_have_count(count - 1)

    def roll(self):
        expect(self.die).to_be_enabled()
        self._recent_taps.clear()
        self.die.tap(position=next(self._die_spots)) if self.touches else self.page.keyboard.press("r")

    def throw(self, face):
        """Enter what one's own die showed."""
        control = self.button(self.speech.say("table.threw", face=face))
        control.wait_for()
        self._tap_apart(control) if self.touches else self.page.keyboard.press(str(face))

    def _tap_apart(self, control):
        """Not so soon after a tap nearby that the two could count as a double one."""
        control.wait_for()
        spot = control.evaluate_all(_MIDDLE)
        nearby = [
            at for at, other in self._recent_taps if not (spot and other and dist(spot, other) > _APART)
        ]
        time.sleep(max(0, max(nearby, default=0) + _DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap()
        self._recent_taps.append((time.monotonic(), spot))

    def move(self, move):
        control = self.choice(move)
        if self.touches:
            self._tap_apart(control)
        else:
            self.page.keyboard.press(control.get_attribute("aria-keyshortcuts"))

    def expects(self):
        """What the table wants of this person now: "roll", "move", "results", or nothing; and its seq."""
        return self._wait_for_table()[:2]

    def _wait_for_table(self, *, wants=None, after=None):
        return json.loads(self.page.wait_for_function(_TABLE, arg=[wants, after]).json_value())

    def act(self):
        """Roll, or play the last move on offer, if either is wanted. False once the game is over."""
        wanted, seq, last_move = self._wait_for_table()
        if wanted == "roll":
            self.roll()
        elif wanted == "move":
            self.move(last_move)
        if wanted in ("roll", "move"):
            self.wait_for_change(seq)
        return wanted != "results"

    def wait_for_change(self, seq):
        self._wait_for_table(after=seq)

    def wait_for_turn(self):
        self._wait_for_table(wants=["roll", "move", "results"])

    def play_out(self):
        while self.act():
            self.wait_for_turn()

    @contextmanager
    def away(self):
        """Leave the page and come back, so that it need not draw each move that a script plays meanwhile."""
        address = self.page.url
        self.page.goto("about:blank")
        yield
        self.page.goto(address)

    def forgive(self, cause):
        """Drop the errors that the browser logs for a failure that the test brought about."""
        self.errors[:] = [error for error in self.errors if cause not in error.partition("\n")[0]]

    def steps(self, color):
        """Where a colour's pawns are drawn."""
        pawns = self.page.locator(f'.stage .pawn[data-color="{color}"]')
        return sorted(pawns.evaluate_all("nodes => nodes.map(node => Number(node.dataset.step))"))

    @property
    def seq(self):
        return int(self.page.locator(".table").get_attribute("data-seq"))

    @property
    def game_id(self):
        self.page.wait_for_url("**/#/game/*")
        return self.page.url.rsplit("/", 1)[1]

    def player(self, color):
        return self.page.locator(f'.roster > [data-color="{color}"]')

    def wait_for_seq(self, seq):
        self.page.locator(f'.table[data-seq="{seq}"]').wait_for()

    def violations(self):
        """What axe-core finds on the screen as it stands, in both themes, which differ only in colour."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
        found = []
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            expect(self.page.locator("html")).to_have_attribute("data-theme", theme)
            options = {"preload": False, "resultTypes": ["violations"], **_AXE_OPTIONS[theme]}
            for rule in self.page.evaluate("async options => (await axe.run(options)).violations", options):
                found += [(theme, rule["id"], node["html"], node["failureSummary"]) for node in rule["nodes"]]
        return found


def reach_the_board(visitor):
    """Open the page, press Play and wait for a turn. Gives each request's address and bytes received."""
    requests = []
    visitor.context.on("request", lambda request: requests.append(request))
    visitor.open().use(visitor.page.locator(".play"))
    visitor.wait_for_turn()
    sizes = [(request.url, request.sizes()) for request in requests]
    return [(url, size["responseHeadersSize"] + size["responseBodySize"]) for url, size in sizes]
