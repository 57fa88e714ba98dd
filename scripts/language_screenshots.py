"""Saves phone screenshots of the main screens in one language, and all of them side by side as all.png.

Run `python scripts/language_screenshots.py de DIRECTORY`. It needs the test dependencies and Chromium.
"""

import argparse
import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).parent.parent))

from ludo.page.wording import languages
from tests.support.client import client_for
from tests.support.server import ServerProcess, free_port
from tests.web.browser import LAN_NAME, PHONE, Visitor, chromium
from tests.web.layout import layout_faults
from tests.web.main_screens import main_screens
from tests.web.speech import PSEUDO, PSEUDO_RIGHT_TO_LEFT, Speech

NAMES = {"red": "Asha", "green": "ليلى", "yellow": "रवि", "blue": "Søren 2"}
ACROSS = 5


def side_by_side(browser: Browser, pictures: list[bytes], width: int, path: Path) -> None:
    page = browser.new_page(viewport={"width": ACROSS * (width + 8), "height": 100})
    sources = (base64.b64encode(picture).decode() for picture in pictures)
    images = "".join(f'<img style="margin:4px" src="data:image/png;base64,{each}">' for each in sources)
    page.set_content(f'<body style="margin:0;background:#444">{images}')
    page.screenshot(path=path, full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=[*languages(), PSEUDO, PSEUDO_RIGHT_TO_LEFT])
    parser.add_argument("directory", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(360, 700), metavar=("WIDTH", "HEIGHT"))
    arguments = parser.parse_args()
    arguments.directory.mkdir(parents=True, exist_ok=True)
    width, height = arguments.size
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--public-url", f"http://{LAN_NAME}:{{port}}", port=free_port()) as server,
        client_for(server) as client,
        chromium() as browser,
    ):
        phone = {**PHONE, "viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
        settings = {"speed": "instant", "autoMove": False}
        you = Visitor(browser, server.url, phone, settings, Speech(arguments.language))
        pictures = []
        for screen, ready in main_screens(you, client, NAMES):
            you.page.locator(ready).first.wait_for()
            for fault in layout_faults(you.page, NAMES.values()):
                print(f"{screen}: {fault}")
            pictures.append(you.page.screenshot(path=arguments.directory / f"{screen}.png"))
        side_by_side(browser, pictures, width, arguments.directory / "all.png")


if __name__ == "__main__":
    main()
