"""axe-core finds nothing on any screen, in either theme."""

import pytest

from tests.support.client import RemoteGame, ok
from tests.web.browser import PHONE, record_at

pytestmark = pytest.mark.usefixtures("axe")

BUSY = "red:0,9,22,50 green:0,0,13,57 yellow:0,14,14,54 blue:0,3,45,57 turn:blue"


def check(you, ready):
    you.page.locator(ready).first.wait_for()
    assert you.violations() == []


def check_sheet(you, tool, ready):
    you.tool(tool)
    check(you, f"dialog {ready}")
    you.close_sheet()


def test_the_screens_before_a_game(visit, game_at):
    you = visit(PHONE).sit(game_at(BUSY)).open()
    check(you, ".saved li")
    you.use(you.button("House rules"))
    check(you, "dialog .field")
    you.close_sheet()
    upload = {"name": "game.ludo", "mimeType": "text/plain", "buffer": record_at(BUSY).encode()}
    you.page.locator("input[type=file]").set_input_files(upload)
    check(you, ".record-page")
    check(you.open("rules/stars"), ".rulebook")
    check(you.open("nowhere"), ".narrow .card")


def test_the_table_its_sheets_and_the_results(visit, game_at, device):
    you = visit(device).sit(game_at(BUSY, lines="blue 5 3-8\nred 4"))
    check(you, ".choice")
    check_sheet(you, "Settings", ".keys")
    check_sheet(you, "Moves", "li")
    check_sheet(you, "Rules", ".rulebook")
    you.sit(game_at("red:0 green:0 yellow:56 blue:0 turn:yellow", "pawns=1", own_dice=True))
    check(you, ".face-button")
    you.throw(1)
    check(you, ".figures")


def test_the_screens_of_a_room(visit, client):
    game = RemoteGame.create(
        client, {"red": "human", "green": "open", "blue": "open"}, rules="stars", turn_seconds=60
    )
    you = visit().open(f"game/{game.id}")
    check(you, ".qr")
    you.open(f"game/{game.id}/{game.token}").use(you.button("Change the green seat"))
    check(you, "dialog .button")
    you.close_sheet()
    check(you, ".switch")
    game.join("Asha")
    game.join("Ben")
    ok(game.post("start"))
    you.tool("React")
    check(you, ".reactions")
    check_sheet(you, "Room", ".qr")
