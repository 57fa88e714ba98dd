"""When a new version of the static site takes over. test_site.py has the way there, with Python running."""

import pytest
from playwright.sync_api import expect

from ludo.page import pyodide_files
from ludo.page.site import site_contents
from tests.support.file_server import PYODIDE, FileServer, needs_pyodide
from tests.support.server import wait_until
from tests.web.sites import cached, has_waiting_update

pytestmark = needs_pyodide
SERVER = "https://ludo.test/"
# For longer than the page takes to notice that it may switch.
KEEP_FETCHING = """async () => {
  const { src } = document.querySelector("script[type=module]");
  for (const end = Date.now() + 4000; Date.now() < end; ) {
    await (await fetch(src)).text();
    await new Promise((resolve) => setTimeout(resolve, 3));
  }
}"""
# Whether the page began to reload.
TAKE_OVER = """async () => {
  let reloads = false;
  navigation.addEventListener("navigate", () => (reloads = true));
  (await navigator.serviceWorker.getRegistration()).waiting.postMessage("take over");
  await new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
  return reloads;
}"""
LOCKS_HELD = "async () => (await navigator.locks.query()).held.length"


@pytest.fixture(scope="module")
def next_version():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ludo.page.site._NOTICE", "Another version")
        return site_contents(pyodide_files.from_folder(PYODIDE), SERVER)


@pytest.fixture
def you(visit, tmp_path, next_version):
    """In the practice game, which needs no Python, while the next version waits."""
    with FileServer(tmp_path) as files:
        visitor = visit(url=files.origin)
        visitor.url = files.url
        visitor.context.add_init_script("Worker = class { postMessage() {} }")
        visitor.open("practice").page.wait_for_function("() => navigator.serviceWorker.controller")
        wait_until(lambda: any(url.endswith("/en/saved") for url in cached(visitor.page)), "the wording")
        files.publish(next_version)
        visitor.page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
        wait_until(lambda: has_waiting_update(visitor.page), "the next version")
        yield visitor
        visitor.page.close()


def expect_next_version(you):
    expect(you.page.locator(".elsewhere a")).to_have_attribute("href", SERVER)


def test_an_update_comes_in_though_the_first_screen_was_still_fetching(you):
    you.page.evaluate(f"() => void ({KEEP_FETCHING})()")
    expect_next_version(you.open())


def test_an_update_that_takes_over_late_reloads_no_game(you):
    wait_until(lambda: you.page.evaluate(LOCKS_HELD) == 1, "the service worker to be idle")
    assert not you.page.evaluate(TAKE_OVER)
    you.roll()
    expect(you.page.locator(".cue")).to_contain_text("Only a 6")
    expect_next_version(you.open())
