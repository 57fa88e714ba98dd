"""The file of all games goes from one browser to another. unit/games-file.test.js has the rarer cases."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.file_server import FileServer, needs_pyodide
from tests.web.layout import layout_faults
from tests.web.sites import SITE_PATIENCE_MS, arrive, store, stored

pytestmark = needs_pyodide
FIXTURES = Path(__file__).parents[1] / "fixtures"
EARLIER = json.loads((FIXTURES / "site-games-1.json").read_text(encoding="utf-8"))
FILE = (FIXTURES / "site-games-file-1.json").read_bytes()
UNFINISHED, FINISHED = EARLIER["games"]
PROMISES_STORAGE = "StorageManager.prototype.persisted = StorageManager.prototype.persist = async () => true"


def choose(control, content):
    control.set_input_files({"name": "games.json", "mimeType": "application/json", "buffer": content})


def load(you, content, *said):
    choose(you.sheet.locator("input"), content)
    expect(you.sheet.locator(".outcome p")).to_contain_text(list(said), timeout=SITE_PATIENCE_MS)


def logs(page):
    dump = stored(page)
    return [(game["id"], game["seq"], game["keys"]) for game in dump["games"]], dump["events"]


def download_without_python(visit, files):
    files.is_cut_off = lambda path: "ludo-part" in path
    you = arrive(visit, files)
    warning = you.page.locator(".storage-warning")
    you.page.locator(".play").wait_for()
    expect(warning).to_be_hidden()
    store(you.page, EARLIER)
    you.page.reload()
    expect(you.page.locator(".saved li")).to_have_count(2)
    expect(warning).to_contain_text("may delete your saved games")
    you.use(you.button("Keep them"))
    expect(you.sheet).to_contain_text("has not promised")
    with you.page.expect_download() as download:
        you.use(you.button("Download all games"))
    content, games = download.value.path().read_bytes(), logs(you.page)
    you.page.reload()
    expect(you.page.locator(".saved li")).to_have_count(2)
    expect(warning).to_be_hidden()
    you.page.close()
    you.forgive("Failed to load resource")
    files.is_cut_off = lambda path: False
    return content, games


def test_all_games_move_to_another_browser_whole_and_a_bad_file_changes_nothing(visit, tmp_path, axe):
    with FileServer(tmp_path) as files:
        content, games = download_without_python(visit, files)
        you = arrive(visit, files)
        you.page.evaluate(PROMISES_STORAGE)
        choose(you.page.locator("#screen input[type=file]"), content)
        expect(you.page.get_by_role("alert")).to_contain_text("Load it under “Back up or restore”")
        you.use(you.button("Back up or restore"))
        expect(you.button("Download all games")).to_be_disabled()
        load(you, content.replace(b'die\\":2', b'die\\":3', 1), "damaged or incomplete")
        load(you, b"ludo: 1\n", "not a file of all games")
        assert logs(you.page) == ([], [])

        load(you, FILE, "Games loaded: 2")
        assert logs(you.page) == games
        load(you, content, "No game was added", "Already here: 2")
        assert logs(you.page) == games
        expect(you.sheet).to_contain_text("has promised")
        assert you.violations() == layout_faults(you.page) == []
        you.close_sheet()
        expect(you.page.locator(".saved li")).to_have_count(2)
        expect(you.page.locator(".storage-warning")).to_be_hidden()

        you.open(f"game/{FINISHED['id']}").page.locator("[data-verdict=proven]").wait_for()
        you.open(f"game/{UNFINISHED['id']}").wait_for_seq(UNFINISHED["seq"])
        assert you.act()
        you.wait_for_turn()
        played_on = logs(you.page)
        you.open().use(you.button("Back up or restore"))
        load(you, FILE, "No game was added", "Already here: 2")
        assert logs(you.page) == played_on != games
        you.page.close()
