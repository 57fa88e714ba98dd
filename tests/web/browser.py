"""Real Chromium, and a person at it. The screenshots and the page benchmark use this too."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

MISSING_CHROMIUM = (
    "Chromium is not installed: install it (apt-get install chromium), or name a browser in LUDO_CHROMIUM"
)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# A name that is not localhost, so that pages on it are as insecure as on a home network.
LAN_NAME = "ludo.test"
PATIENCE_MS = 30_000

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {**PHONE, "viewport": {"width": 844, "height": 390}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_TAB_STOPS = 80


def find_chromium():
    return os.environ.get("LUDO_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        yield browser
        browser.close()


def record_at(position, rules="classic", lines=""):
    """The record of a game that begins in a position. `lines` are further headers, then rolls."""
    players = " ".join(part.split(":")[0] for part in position.split(" turn:")[0].split())
    return f"ludo: 1\nplayers: {players}\nrules: {rules}\nposition: {position}\n{lines}"


class Visitor:
    """A person with a browser of their own, who uses touch on a phone and only the keys elsewhere."""

    def __init__(self, browser, url, device=DESKTOP, settings=None, **options):
        self.url = url
        self.touches = device.get("has_touch", False)
        stored = [{"name": "ludo.settings", "value": json.dumps(settings or {})}]
        state = {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]}
        self.context = browser.new_context(**{**device, **options}, storage_state=state if settings else None)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(f"uncaught: {error.stack}"))
        self.page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))
        self.status = self.page.locator("#status")
        self.detail = self.page.locator(".turn .detail")
        self.die = self.page.get_by_role("button", name="Roll the die")
        self.sheet = self.page.get_by_role("dialog").last

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/#/{fragment}")
        return self

    def sit(self, game, token=None):
        """Open a RemoteGame by its resume link, and wait for the board."""
        self.open(f"game/{game.id}/{token or game.token}")
        self.page.locator(".table[data-seq]").wait_for()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choice(self, move):
        return self.page.locator(f'.turn [data-move="{move}"]')

    def reach(self, control):
        """Press Tab until the control has the focus."""
        expect(control).to_be_enabled()
        for _ in range(_TAB_STOPS):
            if control.evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def use(self, control):
        """Press a button, follow a link or flip a switch."""
        if self.touches:
            control.tap()
        else:
            self.reach(control)
            self.page.keyboard.press("Space" if control.get_attribute("type") == "checkbox" else "Enter")

    def pick(self, label):
        """Choose one of a row of options."""
        option = self.page.get_by_role("radio", name=label, exact=True)
        if self.touches:
            option.tap()
            return
        self.reach(self.page.locator("fieldset", has=option).locator(":checked"))
        while not option.is_checked():
            self.page.keyboard.press("ArrowRight")

    def roll(self):
        expect(self.die).to_be_enabled()
        self.die.tap() if self.touches else self.page.keyboard.press("Space")

    def throw(self, face):
        """Enter what one's own die showed."""
        control = self.button(f"I threw a {face}")
        control.wait_for()
        control.tap() if self.touches else self.page.keyboard.press(str(face))

    def move(self, move):
        control = self.choice(move)
        control.tap() if self.touches else self.page.keyboard.press(control.locator("kbd").inner_text())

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

    def wait_for_seq(self, seq):
        self.page.locator(f'.table[data-seq="{seq}"]').wait_for()

    def violations(self):
        """What axe-core finds on the screen as it stands, in both themes."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
        found = []
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            expect(self.page.locator("html")).to_have_attribute("data-theme", theme)
            for rule in self.page.evaluate("axe.run({preload: false}).then(result => result.violations)"):
                found += [(theme, rule["id"], node["html"], node["failureSummary"]) for node in rule["nodes"]]
        return found
