"""No file that fails to arrive leaves a blank page, on the static site or from a server."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.file_server import SUB_PATH, FileServer, needs_pyodide
from tests.web.browser import PHONE
from tests.web.layout import layout_faults
from tests.web.speech import ENGLISH, speech_of

UNLOADED = ENGLISH.say("common.unloaded")
WITHOUT_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker;"
# The first screen needs no Python, and starting it each time would cost far more than all the rest.
WITHOUT_WORKERS = WITHOUT_SERVICE_WORKER + "window.Worker = class { postMessage() {} };"
OUTCOME = f"""() => {{
  const isTold = document.body.innerText.includes({json.dumps(UNLOADED)});
  if (isTold && document.querySelector("button:not([hidden])")) return "told";
  return document.querySelector(".play") && "works";
}}"""


@needs_pyodide
def test_with_any_file_of_the_sites_first_screen_missing_it_works_or_says_so(visit, tmp_path):
    with FileServer(tmp_path) as files:
        you, missed, outcomes = visit(PHONE, url=files.origin), set(), {}
        you.url = files.url
        you.context.add_init_script(WITHOUT_WORKERS)
        you.context.route("**/js/game/screen.js", lambda route: route.abort())  # only fetched ahead
        you.open().page.locator(".play").wait_for()
        you.page.wait_for_load_state("networkidle")
        needed = sorted({path for path, _ in files.sent} - {f"/{SUB_PATH}/"})
        for lost in needed:
            you.page.goto("about:blank")
            files.spoil = lambda path, content, lost=lost: missed.add(path) if path == lost else content
            outcome = you.open().page.wait_for_function(OUTCOME).json_value()
            outcomes[lost.split("/", 4)[4]] = outcome
            assert outcome == "works" or lost in missed, lost
    assert {outcomes[name] for name in ("js/main.js", "js/dom.js", "js/ui/base.css", "js/home/home.css")} == {
        "told"
    }
    assert {outcomes[name] for name in ("text/en/common.json", "answers/catalog.json")} == {"told"}
    assert {outcomes[name] for name in ("recovery.js", "old-browser.js")} == {"works"}
    you.errors.clear()


@needs_pyodide
def test_with_a_file_of_the_worker_missing_the_site_says_so_and_tries_again(visit, tmp_path):
    with FileServer(tmp_path) as files:
        files.is_cut_off = lambda path: "ludo-part" in path
        you = visit(PHONE, url=files.origin)
        you.url = files.url
        you.context.add_init_script(WITHOUT_SERVICE_WORKER)
        for lost in ("worker/main.js", "device/downloads.js", "parts.json", "pyodide.js"):
            you.page.goto("about:blank")
            files.spoil = lambda path, content, lost=lost: None if path.endswith(lost) else content
            expect(you.open().page.locator(".readiness")).to_contain_text("could not be downloaded")
        files.spoil = lambda path, content: content
        expect(you.page.locator(".readiness")).to_have_attribute("data-state", "interrupted")
        you.page.close()
    you.errors.clear()


@pytest.mark.parametrize("lost", ["js/dom.js", "js/ui/base.css", "js/home/screen.js"])
def test_a_file_that_is_lost_once_is_fetched_again_with_nothing_pressed(visit, lost):
    you, asked = visit(first_visit=True), []
    you.page.route(f"**/{lost}", lambda route: route.continue_() if asked else asked.append(route.abort()))
    you.open().page.locator(".play").wait_for()
    assert (len(asked), you.page.evaluate("history.state")) == (1, None)
    you.forgive("ERR_FAILED")


def test_if_only_the_index_arrives_it_says_so(visit):
    you = visit(first_visit=True)
    you.page.route("**/*.{js,css}", lambda route: route.abort())
    expect(you.open().page.get_by_role("alert")).to_have_text(UNLOADED)
    you.forgive("ERR_FAILED")


def test_a_file_that_stays_lost_is_told_in_ones_language_and_the_reloads_stop(visit):
    german = speech_of("de")
    you = visit(PHONE, speech=german, fake_clock=True)
    you.page.route("**/js/main.js", lambda route: route.abort())
    you.context.add_init_script("history.state ?? history.replaceState({reloads: 4}, '')")
    you.open()
    with you.page.expect_event("load"):
        you.page.clock.fast_forward("00:17")
    expect(you.page.get_by_role("alert")).to_have_text(german.say("common.unloaded"))
    assert layout_faults(you.page) == []
    you.page.unroute("**/js/main.js")
    you.page.clock.fast_forward("10:00")
    assert you.page.evaluate("fetch('').then(() => history.state)") == {"reloads": 5}
    you.page.get_by_role("button").tap()
    you.page.locator(".play").wait_for()
    you.forgive("ERR_FAILED")
