"""The static site in Firefox and WebKit."""

import pytest

import ludo
from tests.engines.drivers import firefox, webkit
from tests.engines.person import Person
from tests.support.file_server import FileServer, needs_pyodide
from tests.support.server import wait_until

# The bot has a choice to make at once, and the game is soon over.
NEARLY_OVER = """ludo: 1
players: red yellow
rules: classic
bot yellow: hard
position: red:50,52,57,57 yellow:48,53,57,57 turn:yellow
"""


@needs_pyodide
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_after_one_visit_a_record_is_played_out_with_no_server(browser, tmp_path):
    record = tmp_path / "nearly-over.txt"
    record.write_text(NEARLY_OVER, encoding="utf-8")
    with FileServer(tmp_path / "host") as files, browser(tmp_path) as driver:
        driver.set_window_size(1280, 900)
        you = Person(driver, tmp_path)
        you.arrive(files.url, {"speed": "instant", "autoMove": False}, by_way_of="/")
        wait_until(lambda: you.data(".readiness", "state") in ("ready", "failed"), "Python to start", 200)
        assert you.data(".readiness", "state") == "ready"
        driver.execute_script("dispatchEvent(new Event('online'))")
        you.find(".readiness[data-offline=ready]")
        assert you.errors == []
        files.stop()

        address = driver.current_url
        driver.get("about:blank")  # Firefox's driver would reload past the service worker.
        driver.get(address)
        you.upload(record)
        you.press("Continue with this device\N{RIGHT SINGLE QUOTATION MARK}s dice")
        turn = ".turn:is([data-expects=roll], [data-expects=move], [data-expects=results])"
        while wait_until(lambda: you.data(turn, "expects")) != "results":
            seq = you.data(".table", "seq")
            you.press(selector=".turn [data-move], [data-expects=roll] .die-button")
            wait_until(lambda: you.data(".table", "seq") != seq)  # noqa: B023
        you.find("[data-verdict=proven]")
        assert ludo.Game.from_record(you.download("Download").read_bytes()).is_over
