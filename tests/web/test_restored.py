"""Pages that were open, or that remember the game, when its server goes back to a backup."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ludo.core.records.reading import read_record
from tests.cli.running import ludo
from tests.support.client import HOST_AND_GUEST, RemoteGame, client_for, ok
from tests.support.server import ServerProcess, wait_until
from tests.web.browser import PHONE
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL
from tests.web.test_dice import started_in_browser, verdict_of
from tests.web.test_verdicts import expect_verdict, expect_when_opened

RESTORED = "This game was restored from a backup"
RULES = "start_out=2"


class Hosting:
    def __init__(self, server, client):
        self.server, self.client, self.backup = server, client, server.folder / "backup.db"

    def back_up(self):
        assert ludo("backup", self.backup, "--database", self.server.database, "--replace").returncode == 0

    @contextmanager
    def stopped(self):
        self.server.stop()
        yield
        self.server.start()

    def restore(self):
        with self.stopped():
            assert (
                ludo("restore", self.backup, "--database", self.server.database, "--replace").returncode == 0
            )


@pytest.fixture(scope="module")
def hosting(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("restored")) as server, client_for(server) as client:
        yield Hosting(server, client)


@pytest.fixture
def you(visit, hosting):
    visitor = visit(PHONE, url=hosting.server.url, settings=MANUAL)
    yield visitor
    visitor.page.close()
    for cause in ("net::ERR_", "WebSocket connection", "status of 503"):
        visitor.forgive(cause)


def dice_of(game):
    return game.view()["room"]["dice"]


def play(you, game, commands):
    you.wait_for_seq(game.play(commands)["seq"])


def go_on(you, game):
    """Past the notice, once the page has added to the new dice."""
    wait_until(lambda: dice_of(game)["contributions"], "the page to contribute")
    you.use(you.button("Go on"))
    you.wait_for_seq(game.state()["seq"])


def verified(game, *hashes):
    return ludo("verify", "-", *(f"--hash={each}" for each in hashes), stdin=game.record())


def test_a_page_that_saw_the_game_end_plays_on_and_says_what_it_knows(you, hosting):
    game = started_in_browser(you, hosting.client, rules=RULES)
    play(you, game, 8)
    hosting.back_up()
    first = len(read_record(game.record()).dice) + 1
    game.play(12)
    ok(game.internal("end"))
    reached = len(read_record(game.record()).dice)
    expect(verdict_of(you)).to_have_attribute("data-verdict", "proven")

    hosting.restore()
    expect(you.sheet).to_contain_text(f"From roll {first} on, the dice follow from a new secret.")
    expect(you.sheet).to_contain_text(f"had seen the game reach roll {reached}")
    go_on(you, game)
    you.page.reload()
    play(you, game, 4)
    expect(you.page.locator("dialog")).to_have_count(0)
    you.tool("Dice check")
    expect(verdict_of(you)).to_have_attribute("data-verdict", "sealed")
    expect(verdict_of(you)).to_contain_text("restored from a backup")
    expect(verdict_of(you)).not_to_contain_text("lacks the secret")
    expect(you.sheet.locator(".proof")).to_contain_text(f"noted after the restore{dice_of(game)['hash']}")
    you.close_sheet()

    ok(game.internal("end"))
    expect_verdict(verdict_of(you), "partial", verified(game, game.dice_hash, dice_of(game)["hash"]))
    expect(verdict_of(you)).to_contain_text("No check can tell why a game was restored.")
    expect(verdict_of(you)).not_to_contain_text(re.compile("randomness|first saw"))
    you.close_sheet()
    expect_when_opened(you, game.record(), "partial")


def test_a_second_restore_of_one_backup_is_told_and_is_no_mismatch(you, hosting):
    game = started_in_browser(you, hosting.client, rules=RULES)
    play(you, game, 4)
    hosting.back_up()
    hashes = [game.dice_hash]
    for _ in range(2):
        hosting.restore()
        go_on(you, game)
        play(you, game, 6)
        hashes.append(dice_of(game)["hash"])
    ok(game.internal("end"))
    expect_verdict(verdict_of(you), "partial", verified(game, *hashes))
    expect(verdict_of(you)).to_contain_text("also saw an earlier restore")


def test_a_page_that_slept_through_a_restore_and_more_play_follows_the_new_line(you, hosting):
    game = started_in_browser(you, hosting.client, rules=RULES)
    hosting.back_up()
    # Its socket stays open, as a sleeping phone's seems to, until the page wakes and makes another.
    you.page.add_init_script("Object.defineProperty(WebSocket.prototype, 'onclose', {set() {}})")
    you.page.reload()
    play(you, game, 4)
    hosting.restore()
    seq = game.play(12)["seq"]
    rolls = len(read_record(game.record()).dice)
    you.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(you.sheet).to_contain_text(f"first saw the new hash after roll {rolls}.")
    you.use(you.button("Go on"))
    you.wait_for_seq(seq)
    assert you.steps("red") == sorted(game.view()["board"]["pawns"]["red"])
    ok(game.internal("end"))
    expect(verdict_of(you)).to_have_attribute("data-verdict", "partial")
    expect(verdict_of(you)).to_contain_text("the computer alone chose them")


def test_a_browser_that_comes_back_after_the_end_counts_the_new_dice_as_unproven(you, hosting):
    game = started_in_browser(you, hosting.client, rules=RULES)
    hosting.back_up()
    play(you, game, 4)
    with you.away():
        hosting.restore()
        game.play(8)
        ok(game.internal("end"))
    expect_verdict(verdict_of(you), "incomplete", verified(game, game.dice_hash))
    expect(verdict_of(you)).to_contain_text("so some play was taken back")


def test_a_game_that_goes_back_to_its_lobby_takes_new_contributions(you, hosting):
    game = RemoteGame.create(hosting.client, HOST_AND_GUEST, rules=RULES)
    game.join("Asha")
    hosting.back_up()
    you.hold(game)
    wait_until(lambda: dice_of(game)["contributions"], "the page to contribute")
    lost = dice_of(game)["contributions"]
    ok(game.post("start"))
    play(you, game, 4)
    # A room's table fetches these as it opens, which must not be cut short.
    you.page.evaluate("Promise.all([import('./js/room/remote-play.js'), import('./js/room/company.js')])")

    hosting.restore()
    expect(you.sheet).to_contain_text(RESTORED)
    expect(you.page.locator(".lobby code")).to_have_text(dice_of(game)["hash"])
    assert wait_until(lambda: dice_of(game)["contributions"], "the page to contribute") != lost
    you.use(you.button("Go on"))
    ok(game.post("start"))
    play(you, game, 4)
    ok(game.internal("end"))
    expect_verdict(verdict_of(you), "partial", verified(game, game.dice_hash, dice_of(game)["hash"]))


def test_dice_that_were_changed_by_swapping_the_file_are_a_mismatch(you, hosting):
    game = RemoteGame.create(hosting.client, HOST_AND_GUEST, rules=RULES)
    game.join("Asha")
    you.hold(game)
    wait_until(lambda: dice_of(game)["contributions"], "the page to contribute")
    hosting.back_up()
    ok(game.post("start"))
    play(you, game, 4)
    with you.away():
        with hosting.stopped():
            for file in hosting.server.folder.glob("games.db*"):
                file.unlink()
            shutil.copyfile(hosting.backup, hosting.server.folder / "games.db")
        ok(game.post("start", contribution="cd" * 16))
        ok(game.internal("end"))
    expect(verdict_of(you)).to_have_attribute("data-verdict", "mismatch")
    expect(verdict_of(you)).to_contain_text("has changed since this browser saw them rolled")


@in_each_language
def test_the_notice_and_the_verdict_fit(you, hosting):
    game, inspector = RemoteGame.create(hosting.client, rules=RULES), Inspector([])
    hosting.back_up()
    you.sit(game)
    hosting.restore()
    inspector.look(you, "restored", "dialog .primary")
    wait_until(lambda: dice_of(game)["contributions"], "the page to contribute")
    you.close_sheet()
    game.play(4)
    ok(game.internal("end"))
    inspector.look(you, "restored-verdict", "dialog [data-verdict]")
    assert inspector.faults == []
