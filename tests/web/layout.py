"""Looks at a screen in each size of window.

LUDO_LAYOUT_SHOTS names a directory for screenshots, and LUDO_LAYOUT_LANGUAGES the languages of the tour.
"""

import os
from pathlib import Path

import pytest

from tests.web.speech import PSEUDO

SIZES = ((320, 568), (390, 720), (667, 375), (1280, 800))
# Another language differs most where there is least room.
SIZES_IN_TRANSLATION = SIZES[:1]
_FAULTS = Path(__file__).with_name("layout-faults.js").read_text(encoding="utf-8").replace("export ", "", 1)
_ENGLISH = Path(__file__).with_name("english.js").read_text(encoding="utf-8").replace("export ", "", 1)
_IS_IN_SIGHT = """node => {
  const {left, right, top, bottom} = node.getBoundingClientRect();
  const isOnTop = y => node.contains(document.elementFromPoint((left + right) / 2, y));
  return isOnTop(top + 2) && isOnTop(bottom - 2);
}"""


_LANGUAGES = os.environ.get("LUDO_LAYOUT_LANGUAGES", "").split()
in_each_language = pytest.mark.parametrize("speech", _LANGUAGES or ["en", PSEUDO], indirect=True)


def english_on(page, names=()):
    return page.evaluate(f"names => {{ {_ENGLISH}; return englishIn(names); }}", list(names))


def layout_faults(page, names=()):
    return page.evaluate(f"names => {{ {_FAULTS}; return layoutFaults(names); }}", list(names))


def is_in_sight(page, selector):
    """Whether there is such a thing, and each one shows from top to bottom without scrolling."""
    found = page.locator(selector).all()
    return bool(found) and all(each.evaluate(_IS_IN_SIGHT) for each in found)


class Inspector:
    """Gathers the faults of many screens, so that one run tells of them all."""

    def __init__(self, names):
        self.names = names
        self.faults = []

    def look(self, visitor, screen, ready, in_sight=(), sign_of_more=None):
        """Wait for the selector `ready`. Each of `in_sight` must show, unless `sign_of_more` does."""
        page = visitor.page
        page.locator(ready).first.wait_for()
        language = visitor.speech.language
        if language == PSEUDO:
            self.faults += [f"{screen} has English: {text}" for text in english_on(page, self.names)]
        for width, height in SIZES if language == "en" else SIZES_IN_TRANSLATION:
            page.set_viewport_size({"width": width, "height": height})
            found = layout_faults(page, self.names)
            if not (sign_of_more and is_in_sight(page, sign_of_more)):
                found += [f"out of sight: {each}" for each in in_sight if not is_in_sight(page, each)]
            self.faults += [f"{screen} at {width}x{height}: {fault}" for fault in found]
            if directory := os.environ.get("LUDO_LAYOUT_SHOTS"):
                page.screenshot(path=Path(directory, f"{language}-{screen}-{width:04}.png"))
        # The tour goes on by what the largest window shows.
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[-1], strict=True)))

    def look_at_sheet(self, visitor, screen, opener, ready):
        """Press what the selector `opener` finds, look at the sheet, and close it."""
        visitor.page.locator(opener).first.click()
        self.look(visitor, screen, f"dialog:last-of-type {ready}")
        visitor.close_sheet()
