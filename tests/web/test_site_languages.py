"""The static site keeps one language for play with no network, and its own lines have no English."""

from functools import partial

from playwright.sync_api import expect

from ludo.page import pyodide_files
from ludo.page import site as writer
from ludo.page.site import site_contents
from tests.support.file_server import PYODIDE, FileServer, needs_pyodide
from tests.web.layout import Inspector
from tests.web.sites import arrive, wait_until_offline_ready
from tests.web.speech import PSEUDO, pseudo_folder, speech_of
from tests.web.test_languages import pick

pytestmark = needs_pyodide
KEPT_LANGUAGES = r"""async () => {
  const requests = await (await caches.open((await caches.keys())[0])).keys();
  return [...new Set(requests.flatMap(({ url }) => /\/text\/(\w+)\//.exec(url)?.[1] ?? []))];
}"""


def test_the_language_that_was_picked_is_the_one_kept(visit, tmp_path, monkeypatch):
    for name in ("Languages", "section_bodies"):
        monkeypatch.setattr(writer, name, partial(getattr(writer, name), folder=pseudo_folder()))
    with FileServer(tmp_path, site_contents(pyodide_files.from_folder(PYODIDE), None)) as files:
        you, inspector = arrive(visit, files), Inspector([])
        page = you.page
        wait_until_offline_ready(you)
        assert page.evaluate(KEPT_LANGUAGES) == ["en"]
        pick(you, PSEUDO)
        you.speech = speech_of(PSEUDO)
        expect(page.locator(".readiness")).to_have_text(you.speech.say("device.offline.ready"))
        assert page.evaluate(KEPT_LANGUAGES) == [PSEUDO]
        inspector.look(you, "site-ready", ".elsewhere")

    page.locator(".play").click()
    you.wait_for_turn()
    inspector.look(you, "site-table", ".turn")
    inspector.look_at_sheet(you, "site-dice", '[aria-keyshortcuts="D"]', ".dice-verdict")
    you.open().page.reload()
    inspector.look(you, "site-starting", ".readiness")
    pick(you, "en")
    expect(you.sheet.get_by_role("alert")).to_have_text(you.speech.say("common.language_unloaded"))
    assert not inspector.faults, "\n".join(inspector.faults)
    you.forgive("Failed to load resource")
