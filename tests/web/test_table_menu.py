"""Leaving, starting again, and playing on for places."""

import pytest
from playwright.sync_api import expect

from ludo.core.records.reading import read_record
from tests.cli.running import ludo
from tests.support.client import RemoteGame
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import PHONE, record_at
from tests.web.rooms import room_of_three, seated
from tests.web.sites import arrive
from tests.web.test_dice import started_in_browser, verdict_of
from tests.web.viewing import upload

PLAY_ON = "Play on for places"
THREE = {"red": "human", "green": "bot:easy", "yellow": "human"}
CLOSE_FINISH = "red:56 green:56 yellow:56 turn:red"


def choose(you, action):
    you.tool("Menu")
    you.use(you.button(action))


def next_game(you, client, old_id):
    you.page.wait_for_url(lambda url: old_id not in url)
    return RemoteGame(client, you.game_id, None)


def test_leaving_keeps_the_game_and_starting_again_keeps_the_table(visit, client, device):
    game = RemoteGame.create(client, THREE, rules="stars", names={"red": "Asha"}, own_dice=True)
    you = visit(device).sit(game)
    choose(you, "Start again")
    again = next_game(you, client, game.id)
    you.wait_for_turn()
    for field in ("seats", "rules", "own_dice"):
        assert again.view()["room"][field] == game.view()["room"][field]

    choose(you, "Leave the game")
    for each in (game, again):
        expect(you.page.locator(f'a[href="#/game/{each.id}"]').first).to_be_attached()
    expect(you.page.locator("dialog")).to_have_count(0)


def test_only_a_rooms_host_starts_again_and_is_asked_first(friend, client):
    game = room_of_three(client)
    host, guest = seated(friend, game, "red", "green")
    guest.tool("Menu")
    expect(guest.sheet.get_by_role("listitem")).to_contain_text(["Leave the game", "Move to another device"])
    expect(guest.button("Start again")).to_have_count(0)

    choose(host, "Start again")
    host.use(host.button("Cancel"))
    assert not game.view()["room"]["ended"]
    choose(host, "Start again")
    expect(host.button("Cancel")).to_be_visible()
    host.use(host.sheet.get_by_role("button", name="Start again"))
    assert next_game(host, client, game.id).id == game.view()["room"]["rematch"]
    expect(guest.button("Join the rematch")).to_be_visible()


def test_playing_on_gives_every_place_and_keeps_the_dice_proven(visit, client):
    you = visit(PHONE)
    record = record_at(CLOSE_FINISH, "pawns=1")
    game = started_in_browser(you, client, seats=THREE, names={"red": "Asha"}, record=record)
    you.play_out()
    results = you.sheet.element_handle()  # The bot may finish at once, and bring up the next ones.
    you.use(you.button(PLAY_ON))
    rest = next_game(you, client, game.id)
    results.wait_for_element_state("hidden")
    you.wait_for_turn()
    you.play_out()

    expect(verdict_of(you)).to_have_attribute("data-verdict", "proven")
    expect(you.button(PLAY_ON)).to_have_count(0)
    first, whole = read_record(game.record()), read_record(rest.record())
    assert whole.entries[: len(first.entries)] == first.entries
    assert (whole.names, whole.bots) == ({"red": "Asha"}, {"green": "easy"})
    assert len(rest.state()["places"]) == 3
    assert rest.state()["winner"] == game.state()["winner"]
    assert ludo("verify", "-", stdin=rest.record()).returncode == 0


@pytest.mark.parametrize(
    ("position", "rules", "is_offered"),
    [
        ("red:56 green:3 yellow:3", "pawns=1", True),
        ("red:56 green:3", "pawns=1", False),
        ("red:56 green:3 yellow:57 blue:3", "teams,pawns=1", False),
        ("red:56 green:3 yellow:3 blue:57 orange:3 purple:3", "teams,pawns=1", True),
        ("red:56 green:3 yellow:3 blue:57 orange:3 purple:3", "teams,pawns=1,roll_for_partner=true", False),
    ],
)
def test_playing_on_needs_two_sides_still_in_the_race(visit, game_at, position, rules, is_offered):
    you = visit().sit(game_at(f"{position} turn:red", rules, own_dice=True))
    you.throw(1)
    expect(you.sheet.locator(".figures")).to_be_visible()
    expect(you.button(PLAY_ON)).to_have_count(int(is_offered))
    if is_offered:
        you.use(you.button(PLAY_ON))
        expect(you.status).to_have_text("Green, enter your throw")


@needs_pyodide
def test_the_static_site_plays_on_and_starts_again(visit, tmp_path):
    with FileServer(tmp_path / "host") as files:
        you = arrive(visit, files, autoMove=True)
        upload(you, record_at(CLOSE_FINISH, "pawns=1"))
        you.use(you.page.locator(".record-page .primary"))
        you.wait_for_turn()
        you.play_out()
        you.use(you.button(PLAY_ON))
        expect(you.page.locator("dialog")).to_have_count(0)
        you.wait_for_turn()
        you.play_out()
        expect(you.sheet.locator(".figures tbody tr").first).to_contain_text("3rd")
        expect(verdict_of(you)).not_to_have_attribute("data-verdict", "mismatch")
        you.close_sheet()
        choose(you, "Start again")
        expect(you.page.locator('.stage .pawn[data-step="0"]')).to_have_count(3)
