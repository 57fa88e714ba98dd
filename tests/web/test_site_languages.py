"""The static site keeps the languages that were used, and its own lines have no English."""

from functools import partial

from playwright.sync_api import expect

from ludo.page import pyodide_files
from ludo.page import site as writer
from ludo.page.site import site_contents
from ludo.page.wording import languages
from tests.support.file_server import PYODIDE, FileServer, needs_pyodide
from tests.web.layout import Inspector, layout_faults
from tests.web.sites import arrive, wait_until_offline_ready
from tests.web.speech import PSEUDO, pseudo_folder, speech_of
from tests.web.test_languages import pick

pytestmark = needs_pyodide


def marked(you):
    """The languages that the picker says need the network."""
    you.page.locator(".language-button").last.click()
    you.page.locator(".languages").wait_for()
    buttons = you.page.locator(".languages button:has([data-icon=download])")
    found = buttons.evaluate_all("nodes => nodes.map(({ value }) => value)")
    you.close_sheet()
    return found


def test_a_language_that_was_used_stays_and_the_others_are_marked(visit, tmp_path, monkeypatch):
    for name in ("Languages", "section_bodies"):
        monkeypatch.setattr(writer, name, partial(getattr(writer, name), folder=pseudo_folder()))
    with FileServer(tmp_path, site_contents(pyodide_files.from_folder(PYODIDE), None)) as files:
        you, inspector = arrive(visit, files), Inspector([])
        page = you.page
        wait_until_offline_ready(you)
        unsaved = marked(you)
        assert PSEUDO in unsaved
        assert "en" not in unsaved
        pick(you, PSEUDO)
        you.speech = speech_of(PSEUDO)
        expect(page.locator(".readiness")).to_have_text(you.speech.say("device.offline.ready"))
        assert {*marked(you)} == {*unsaved} - {PSEUDO}
        inspector.look(you, "site-ready", ".elsewhere")

    page.locator(".play").click()
    you.wait_for_turn()
    inspector.look(you, "site-table", ".turn")
    inspector.look_at_sheet(you, "site-dice", '[aria-keyshortcuts="D"]', ".dice-verdict")
    you.open().page.reload()
    inspector.look(you, "site-starting", ".readiness")
    inspector.look(you, "site-at-risk", ".storage-warning")
    inspector.look_at_sheet(you, "site-backup", ".storage-warning .button", ".primary")
    inspector.look_at_sheet(you, "site-languages", ".language-button", ".key")
    pick(you, marked(you)[0])
    expect(you.sheet.get_by_role("alert")).to_have_text(you.speech.say("common.language_unloaded"))
    page.locator('.languages [value="en"]').click()
    expect(page.locator(".readiness")).to_have_text("Ready, even with no network.")
    assert not inspector.faults, "\n".join(inspector.faults)
    you.forgive("Failed to load resource")


def test_the_sign_of_readiness_fits_the_top_bar_in_every_language(visit, tmp_path):
    faults = []
    with FileServer(tmp_path) as files:
        for language in languages():
            you = visit(url=files.url, speech=speech_of(language))
            you.context.add_init_script("Worker = class { postMessage() {} }")
            sign = you.open().page.locator(".readiness-sign span")
            for state in ("loading", "ready", "unsaved"):
                sign.evaluate(
                    "(node, text) => node.textContent = text", you.speech.say(f"device.sign.{state}")
                )
                for width in (320, 360, 420, 520):
                    you.page.set_viewport_size({"width": width, "height": 640})
                    faults += [(language, width, fault) for fault in layout_faults(you.page)]
            you.page.goto("about:blank")
    assert faults == []
