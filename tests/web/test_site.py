"""The static site. A first start costs many seconds, so each test goes a long way."""

import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect

import ludo
from ludo.device.browser import OWNER
from ludo.page import pyodide_files
from ludo.page.site import site_contents
from ludo.server.storage.database import open_database
from ludo.server.storage.games import SqlGames, Write, appends_of
from ludo.service.codec import to_json
from ludo.service.log import Basis
from ludo.tables.lobby import NewGame, create
from ludo.tables.table import Keys
from ludo.tables.waiting import Context
from tests.support.client import RemoteGame, client_for
from tests.support.file_server import PYODIDE, FileServer, needs_pyodide
from tests.support.server import ServerProcess, wait_until
from tests.tables.parlour import POLICY
from tests.web.browser import SHORT_PHONE
from tests.web.layout import is_in_sight, layout_faults
from tests.web.sites import (
    HOLD_PYTHON,
    SITE_PATIENCE_MS,
    arrive,
    cached,
    events_of,
    has_waiting_update,
    store,
    stored,
    wait_until_offline_ready,
)

pytestmark = needs_pyodide
FIXTURES = Path(__file__).parents[1] / "fixtures"
PATIENT = {"timeout": SITE_PATIENCE_MS}
DROP_BYTES = 1_500_000
QUOTA = 50_000_000
# For half a minute, Chromium looks at the quota again only for a write that outgrows what was last left.
OUTGROW_PROMISED_ROOM = """(bytes) => new Promise((resolve) => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("ballast").put(new ArrayBuffer(bytes), 1);
  opening.onsuccess = opening.onerror = resolve;
})"""
# As Firefox does where a site may store nothing.
WITHHOLD_CHANNEL = """() => {
  self.BroadcastChannel = function () { throw new DOMException("", "SecurityError"); };
}"""


@pytest.fixture
def files(tmp_path):
    with FileServer(tmp_path / "host") as running:
        yield running


def downloaded(visitor, folder):
    with visitor.page.expect_download() as download:
        visitor.use(visitor.button("Download"))
    download.value.save_as(folder / "game.ludo")
    return folder / "game.ludo"


def play_until_a_move_is_due(visitor):
    while visitor.wait_for_turn() or visitor.expects()[0] != "move":
        assert visitor.act()


def bytes_sent(files):
    return sum(size for _, size in files.sent)


def test_after_one_visit_on_a_bad_line_a_game_is_played_out_with_no_network(visit, files, tmp_path, axe):
    files.drops_after, files.compresses = DROP_BYTES, True
    # The signal also goes altogether: once in Python's files, and once in the bots'.
    files.is_cut_off = lambda path: "ludo-part" in path and bytes_sent(files) > 3_000_000
    you, asked = arrive(visit, files), []
    you.context.on("request", lambda request: asked.append(request.url))
    readiness, sign = you.page.locator(".readiness"), you.page.locator(".readiness-sign")
    expect(you.page.get_by_role("radio", name="By link")).to_have_count(0)
    expect(you.page.locator(".elsewhere")).to_contain_text("need a server")
    expect(readiness).to_contain_text("The connection broke at", **PATIENT)
    you.page.reload()
    expect(readiness).to_contain_text(re.compile(r"broke at [2-5]\d%"), **PATIENT)

    files.is_cut_off = lambda path: "endgames" in path and bytes_sent(files) > 11_000_000
    expect(readiness).to_contain_text("Not all is saved", **PATIENT)
    expect(sign).to_have_text("Not ready offline")
    you.use(you.button("Play"))
    expect(you.sheet).to_contain_text("strongest bots are not downloaded")
    you.close_sheet()
    files.is_cut_off = lambda path: False
    expect(readiness).to_have_text("Ready, even with no network.", **PATIENT)
    expect(sign).to_have_text("Ready offline")
    assert stored(you.page)["games"] == []

    assert files.drops > 0
    assert 1 < bytes_sent(files) / files.first_visit_bytes() <= 1.2
    assert [url for url in cached(you.page) if re.search(r"ludo-part-[^/]+/", url)] == []
    assert you.violations() == layout_faults(you.page) == []
    session = you.context.new_cdp_session(you.page)
    assert session.send("Page.getAppManifest")["manifest"]["startUrl"] == f"{files.url}/"
    files.stop()

    # As a browser's earlier version would have left it.
    image = you.page.locator("script[type=module]").evaluate(
        "({src}) => new URL('../python-image?old', src).href"
    )
    you.page.evaluate(
        "async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response())", image
    )
    you.page.reload()
    you.use(you.button("Play"))
    play_until_a_move_is_due(you)
    game_id, rolled = you.game_id, you.detail.inner_text()
    you.reopen()
    you.open().use(you.page.locator(".saved a"))
    you.wait_for_turn()
    assert (you.game_id, you.expects()[0], you.detail.inner_text()) == (game_id, "move", rolled)

    assert [url == image for url in cached(you.page) if "python-image" in url] == [False]

    you.tool("Hint")
    expect(you.page.locator(".ranking li").first).to_be_visible(**PATIENT)
    you.page.keyboard.press("Escape")
    you.play_out()
    expect(you.page.locator("[data-verdict=proven]")).to_contain_text("This device rolled the dice")
    assert not re.search("club|the server", you.sheet.inner_text(), re.IGNORECASE)
    file = downloaded(you, tmp_path)
    for command in ("replay", "verify"):
        subprocess.run([sys.executable, "-m", "ludo", command, file], check=True, capture_output=True)

    you.use(you.link("Review"))
    you.page.locator(".review-part").first.wait_for()
    you.page.go_back()
    you.use(you.button("Rematch"))
    you.page.wait_for_url(lambda url: game_id not in url)
    you.wait_for_turn()
    assert events_of(you.page, you.game_id)[0]["score"] == [
        1,
        {ludo.Game.from_record(file.read_bytes()).winner: 1},
    ]
    assert [url for url in asked if not url.startswith((files.url, f"blob:{files.origin}"))] == []
    you.forgive("Failed to load resource")


def test_a_game_with_a_strong_bot_begins_only_once_nothing_can_stop_it(visit, files):
    released = Event()
    files.spoil = lambda path, content: (
        content if "endgames" not in path or released.wait(SITE_PATIENCE_MS / 1000) else None
    )
    you = arrive(visit, files, device=SHORT_PHONE)
    you.page.evaluate(HOLD_PYTHON + ";null")
    expect(you.page.locator(".readiness-sign")).to_have_text("Loading…")
    assert is_in_sight(you.page, ".readiness-sign, .game, .play")
    you.use(you.button("Play"))
    notice = you.page.locator(".device-notice:visible").bounding_box()
    assert notice["y"] + notice["height"] <= you.page.locator(".game-tiles").bounding_box()["y"]
    expect(you.page.locator(".lead")).to_be_hidden()
    you.page.evaluate("releasePython()")
    expect(you.sheet).to_contain_text(re.compile(r"Downloading the game: [1-9]\d?%"), **PATIENT)
    assert (stored(you.page)["games"], layout_faults(you.page)) == ([], [])
    released.set()
    you.wait_for_turn()
    assert [url for url in cached(you.page) if re.search(r"endgames-\w+\.bin", url)]
    expect(you.page.locator(".table .brand")).to_have_css("opacity", "1")


def test_the_same_dice_give_the_same_game_as_on_a_server_and_stored_games_open(visit, files, tmp_path):
    seats = {"red": "bot:random", "green": "bot:easy", "yellow": "bot:hard", "blue": "bot:expert"}
    keys, game_id = Keys("5e" * 32, "70" * 32, "series"), "a" * 24
    steps, _ = create(
        game_id,
        keys,
        NewGame(OWNER, seats, "quick,pawns=2"),
        Context(0, POLICY._replace(bots=ludo.bots.NAMES)),
    )
    engine = open_database(f"sqlite:///{tmp_path / 'games.db'}")
    SqlGames(engine).append([Write(appends_of(steps), Basis(keys.series, 0))])
    engine.dispose()
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        game = RemoteGame(client, game_id, "")
        game.wait_until_over()
        record = game.record()

    you = arrive(visit, files)
    you.button("Play").wait_for()
    events = [[[game_id, table.seq], to_json(event)] for event, table in steps]
    store(you.page, {"games": [{"id": game_id, "seq": len(steps), "keys": asdict(keys)}], "events": events})
    earlier = json.loads((FIXTURES / "site-games-1.json").read_text(encoding="utf-8"))
    store(you.page, earlier)
    you.open(f"game/{game_id}")
    with you.page.expect_worker() as worker:
        you.page.reload()
    worker.value.evaluate(WITHHOLD_CHANNEL)
    assert downloaded(you, tmp_path).read_text(encoding="utf-8") == record

    # They are listed although localStorage knows nothing of them.
    you.open()
    expect(you.page.locator(".saved li")).to_have_count(1 + len(earlier["games"]), **PATIENT)
    for row in earlier["games"]:
        you.open(f"game/{row['id']}").wait_for_seq(row["seq"])
        for color, pawns in row["summary"]["board"]["pawns"].items():
            assert you.steps(color) == pawns
    (unfinished,) = (row for row in earlier["games"] if row["summary"]["room"]["status"] == "playing")
    you.open(f"game/{unfinished['id']}").wait_for_seq(unfinished["seq"])
    you.tool("Undo")
    you.wait_for_seq(unfinished["seq"] + 1)

    # One that cannot be read is kept, and hides no other.
    store(you.page, {"games": [], "events": [[[game_id, 2], '{"at":1,"type":"from a later version"}']]})
    you.open(f"game/{game_id}").page.reload()
    expect(you.page.locator(".card")).to_contain_text("saved by a later version", **PATIENT)
    assert len(events_of(you.page, game_id)) > len(steps)
    you.open("game/nosuchgame")
    expect(you.page.locator(".card")).to_contain_text("This device has no such game")


def test_a_broken_download_two_tabs_and_full_storage_lose_nothing(visit, files):
    files.spoil = lambda path, content: content[:-9] + bytes(9) if "stdlib" in path else content
    you = arrive(visit, files, {"seats": {"red": "human", "yellow": "human"}, "changes": {"start_out": "4"}})
    session = you.context.new_cdp_session(you.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": files.origin, "quotaSize": QUOTA})
    expect(you.page.locator(".readiness")).to_contain_text("could not be downloaded", **PATIENT)
    you.use(you.button("Play"))
    expect(you.page.locator(".toast[role=alert]")).to_contain_text("could not be downloaded", **PATIENT)

    # That message has not cost the page its notice, and the game does not drag away one who has left.
    released = Event()
    files.spoil = lambda path, content: released.wait(SITE_PATIENCE_MS / 1000) and content
    you.use(you.button("Play"))
    expect(you.page.locator(".device-notice")).to_contain_text("the game")
    for link in ("game/theirs/token", "club/theirs"):
        you.open(link)
        expect(you.page.locator(".card")).to_contain_text("need a server")
    released.set()
    you.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('.game.'))")
    assert you.page.url.endswith("club/theirs")
    you.open().use(you.page.locator(".saved a"))
    you.wait_for_turn()
    game_id, seq = you.game_id, you.seq

    other = you.context.new_page()
    other.goto(you.page.url)
    other.locator("[data-expects=roll]").wait_for()
    roll = """([id, seq, at]) => new Promise((resolve) => setTimeout(resolve, at - Date.now()))
      .then(() => import(document.querySelector("script[type=module]").src.replace("main.js", "api.js")))
      .then(({ request }) => request(`games/${id}/roll`, { json: { seq } }))
      .then(() => "rolled", (error) => error.code)"""
    moment = other.evaluate("Date.now() + 300")
    for tab in (you.page, other):
        tab.evaluate(f"(values) => void (window.rolling = ({roll})(values))", [game_id, seq, moment])
    assert sorted(tab.evaluate("rolling") for tab in (you.page, other)) == ["rolled", "stale"]
    for tab in (you.page, other):
        tab.locator(f'.table[data-seq="{seq + 1}"]').wait_for()
    other.close()

    before = stored(you.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": files.origin, "quotaSize": 1})
    you.page.evaluate(OUTGROW_PROMISED_ROOM, QUOTA)
    you.wait_for_turn()
    you.move(you.page.locator(".turn .choice").last.get_attribute("data-move"))
    expect(you.page.get_by_role("alert")).to_contain_text("storage is full")
    assert (you.seq, stored(you.page)) == (seq + 1, before)
    session.send("Storage.overrideQuotaForOrigin", {"origin": files.origin})
    assert you.act()

    other = you.context.new_page()
    other.goto(f"{files.url}/")
    other.get_by_role("button", name="Remove").tap()
    other.get_by_role("dialog").get_by_role("button", name="Delete").tap()
    expect(you.page.get_by_role("alert")).to_contain_text("deleted", **PATIENT)
    assert stored(you.page) == {"games": [], "events": []}

    # As a later version, or a browser that withholds storage, would leave it.
    other.evaluate("new Promise((resolve) => (indexedDB.open('fair-ludo', 99).onsuccess = resolve))")
    you.use(you.button("Play"))
    expect(you.page.get_by_role("alert")).to_contain_text("would not let the game be saved")
    you.forgive("Failed to load resource")


def test_an_update_waits_for_the_game_to_be_left_and_is_whole_or_not_at_all(visit, files, monkeypatch):
    you = arrive(visit, files)
    wait_until_offline_ready(you)
    you.use(you.button("Play"))
    play_until_a_move_is_due(you)
    seq, address = you.seq, you.page.url

    def version():
        return you.page.locator("script[type=module]").get_attribute("src")

    def look_for_update():
        return you.page.evaluate("""async () => {
          const registration = await (await navigator.serviceWorker.getRegistration()).update();
          const { installing } = registration;
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
          return installing.state;
        }""")

    old = version()
    monkeypatch.setattr("ludo.page.site._NOTICE", "Another version")
    files.spoil = lambda path, content: content.swapcase() if path.endswith("presenter.js") else content
    files.publish(site_contents(pyodide_files.from_folder(PYODIDE), "https://ludo.test/?a&b"))
    files.sent.clear()
    assert look_for_update() == "redundant"
    files.spoil = lambda path, content: content
    wait_until(
        lambda: has_waiting_update(you.page), "the page to try the update again", SITE_PATIENCE_MS / 1000
    )
    assert [path for path, _ in files.sent if "ludo-part" in path] == []
    files.stop()

    # Neither a reload nor another tab at the first screen brings it in while a game is shown.
    other = you.context.new_page()
    other.goto(f"{files.url}/")
    with you.away():  # as in a slow reload
        other.wait_for_timeout(2500)
    you.wait_for_seq(seq)
    you.tool("Rules")
    you.close_sheet()
    other.wait_for_timeout(2500)
    assert version() == old
    other.goto(f"{files.url}/{old}")  # It stands for a page of the old version that is still loading.

    # Neither the new version's first screen nor its list of games waits for Python.
    you.page.add_init_script(HOLD_PYTHON)
    you.open()
    expect(you.page.locator(".elsewhere a")).to_have_attribute("href", "https://ludo.test/?a&b", **PATIENT)
    assert version() != old
    you.page.locator(".saved a").wait_for()
    you.page.evaluate("releasePython()")
    you.page.locator(".readiness[data-offline=ready]").wait_for()
    assert other.evaluate("async () => (await fetch('dom.js')).status") == 200
    other.close()
    you.page.goto(address)
    you.page.reload()
    you.page.evaluate("releasePython()")
    you.wait_for_seq(seq)
    wait_until(lambda: not [url for url in cached(you.page) if old.split("/")[0] in url])
    you.forgive("Failed to load resource")


def test_a_browser_that_never_answers_is_not_said_to_be_about_to_keep_the_site(visit, files):
    you = visit(url=files.url, fake_clock=True)
    you.context.add_init_script("ServiceWorkerContainer.prototype.register = () => new Promise(() => {})")
    with you.page.expect_worker():
        you.open()
    expect(you.page.locator(".readiness")).to_have_attribute("data-offline", "due")
    you.page.clock.fast_forward("00:21")
    expect(you.page.locator(".readiness")).to_have_attribute("data-offline", "unkept")
