"""Links that the page did not make: those of the terminal's commands, and of an earlier release."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.cases import FIXTURES
from tests.cli.running import ludo
from tests.support.client import ok
from tests.support.server import ServerProcess
from tests.web.browser import PHONE
from tests.web.clubs import Club, answer, enter, game_of
from tests.web.rooms import MANUAL, take_link

KEPT = json.loads((FIXTURES / "people-r0004.json").read_text(encoding="utf-8"))


@pytest.fixture
def printed_link(server):
    def run(*arguments):
        done = ludo(*arguments, "--database", server.database, "--public-url", server.url)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


def test_ludo_clubs_link_makes_an_organiser_and_can_shut_the_lost_phone_out(visit, client, printed_link):
    club = Club.of(client, "Mum", "Asha")
    ok(club.post("invitation"))
    lost, new = enter(visit(PHONE), club, "Mum"), visit(PHONE)
    new.page.goto(printed_link("clubs", "link", club.id, "--replace"))
    expect(new.sheet).to_contain_text("Mum")
    answer(new, new.speech.say("club.link.use"))
    expect(new.link("Manage")).to_be_visible()
    expect(lost.page.locator(".club-gone")).to_contain_text(lost.speech.say("club.shut_out.replaced"))
    for each in (lost, new):
        each.forgive("403")


def test_ludo_games_link_gives_a_member_their_seat_and_their_club(visit, client, printed_link):
    club = Club.create(client, "Asha", "Ravi")
    game = club.new_game("Asha", "Ravi", by="Asha")
    ravi = visit(PHONE, settings=MANUAL)
    take_link(ravi, printed_link("games", "link", game.id, "--color", "green"))
    answer(ravi, ravi.speech.say("club.link.use"))
    assert game_of(ravi, client).holds() == ["green"]
    ravi.open(f"club/{club.id}")
    expect(ravi.page.locator(".crest")).to_contain_text("You are Ravi.")


def test_an_earlier_releases_links_still_lead_to_a_seat_and_into_a_club(visit, tmp_path):
    shutil.copy(FIXTURES / "people-r0004.db", tmp_path / "games.db")
    games, club = KEPT["games"], KEPT["club"]
    link = KEPT["tokens"]["family"]["yann's unopened link"]
    tablet = club["tokens"]["Asha's tablet"]
    with ServerProcess(tmp_path) as server:
        you = visit(PHONE, url=server.url, settings=MANUAL)
        take_link(you, f"{server.url}/#/game/{games['family 2']}/{link}")
        you.page.wait_for_url(f"**/#/game/{games['family 3']}")
        expect(you.button("Messages")).to_be_visible()
        you.open(f"club/{club['id']}/{tablet}")
        answer(you, you.speech.say("club.link.use"))
        you.page.wait_for_url(f"**/#/game/{games['table 1']}")  # a member is taken to her tournament's table
        expect(you.page.locator('.seats [data-color="blue"]')).to_contain_text("You")
        you.page.goto("about:blank")
