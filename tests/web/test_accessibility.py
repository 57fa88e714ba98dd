"""axe-core finds nothing on any screen, in either theme."""

import pytest

from ludo.core.color import COLORS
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
    check(you.open("practice"), ".cue")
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
    you.hold(game).use(you.button("Change the green seat"))
    check(you, "dialog .button")
    you.close_sheet()
    check(you, ".switch")
    game.join("Asha")
    game.join("Ben")
    ok(game.post("start"))
    you.tool("React")
    check(you, ".reactions")
    check_sheet(you, "Room", ".qr")


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("red:9 green:0 yellow:14 blue:3 orange:20 purple:30 turn:orange die:3", "teams,pawns=1"),
        ("red:0,1 purple:9,56 turn:purple die:1", "pawns=2"),
        ("red:0,1,17,44 green:0,0,0,42 turn:red die:4", "german"),
        ("red:2,19,32,48 green:0,0,0,9 turn:red die:3", "danish"),
    ],
)
def test_the_other_boards(visit, game_at, position, rules):
    you = visit(settings={"autoMove": False}).sit(game_at(position, rules))
    check(you, ".choice")
    check_sheet(you, "Rules", ".rulebook")


def test_setting_up_and_joining_with_six(visit, client):
    you = visit(PHONE).open()
    with you.seats():
        you.pick("6")
        check(you, '.seat[data-color="purple"]')
    game = RemoteGame.create(client, dict.fromkeys(COLORS, "open"))
    check(you.open(f"game/{game.id}"), ".join")
