"""The table and the replay fit with several dice in hand, a shut ramp and a finished partner."""

import pytest

from tests.support.client import RemoteGame, ok, record_from
from tests.web.browser import DESKTOP
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL
from tests.web.test_layout import NAMES, SIX_CROWD, SIX_NAMES, assert_no_faults, key

pytestmark = in_each_language

BANKING = "bank_sixes=true,third_six=forfeit"
# A 6 and a 3 give red eight moves, of which some capture and some reach the ramp.
EIGHT_MOVES = "red:4,9,30,47 green:0,0,0,2 yellow:0,14,14,37 blue:0,3,45,57 turn:red"
IN_SIGHT = [".choice", ".status", ".tool:visible"]


@pytest.fixture
def inspector():
    return Inspector(SIX_NAMES.values())


@pytest.fixture
def you(visit):
    return visit(DESKTOP, settings=MANUAL)


def test_two_dice_at_the_table_and_in_the_replay(you, inspector, game_at):
    game = game_at(EIGHT_MOVES, "nigerian", lines="red 6\nred 3", names=NAMES)
    inspector.look(you.sit(game), "eight-moves", ".choice:nth-child(8)", IN_SIGHT)
    you.page.locator('.pawn[data-step="30"]').click(force=True)
    inspector.look(you, "landings", ".landing-die", IN_SIGHT)
    you.move("9-57/6")
    inspector.look(you, "one-die-left", '[data-use="spent"]', IN_SIGHT)
    you.move("4-7")
    inspector.look(you, "two-blank-dice", ".die-button:enabled")
    inspector.look_at_sheet(you, "hand-moves", key("L"), "li")
    you.open(f"replay/{game.id}").page.locator(".lines button").last.click()
    inspector.look(you, "hand-replay", ".lines [aria-current]")

    last_pawn = "red:12,57,57,57 green:0,0,0,2 turn:red"
    you.sit(game_at(last_pawn, "nigerian", lines="red 6\nred 3", names={"red": NAMES["red"]}))
    inspector.look(you, "sparing", ".landing-die", IN_SIGHT)
    assert_no_faults(inspector)


def test_two_dice_of_the_players_own(you, inspector, game_at):
    you.sit(game_at(EIGHT_MOVES, "nigerian", names=NAMES, own_dice=True)).throw(6)
    inspector.look(you, "second-die", ".face-button.held", [".face-button", ".tool:visible"])
    you.throw(3)
    inspector.look(you, "eight-moves-own-dice", ".choice:nth-child(8)", IN_SIGHT)
    assert_no_faults(inspector)


def test_eight_moves_against_the_clock(friend, inspector, client):
    seats = dict.fromkeys(NAMES, "bot:easy") | {"red": "human", "green": "open"}
    record = record_from(f"{EIGHT_MOVES} die:6,3", "nigerian")
    game = RemoteGame.create(client, seats, names={"red": NAMES["red"]}, record=record, turn_seconds=300)
    game.join(NAMES["green"])
    ok(game.post("start"))
    you = friend(DESKTOP, settings=MANUAL).sit(game)
    inspector.look(you, "eight-moves-timed", ".clock:not(:empty)", IN_SIGHT)
    assert_no_faults(inspector)


def test_banked_sixes_shut_ramps_and_a_finished_partner(you, inspector, game_at):
    you.sit(game_at(EIGHT_MOVES, BANKING, lines="red 6\nred 6", names=NAMES))
    inspector.look(you, "banked", '.tray[data-count="3"]', [".die-button"])
    six_arms = SIX_CROWD.replace("55", "58").replace("57", "20")
    you.sit(game_at(six_arms, f"master,{BANKING}", lines="red 6\nred 6\nred 2", names=SIX_NAMES))
    inspector.look(you, "six-shut", ".shut-ramp", IN_SIGHT)
    you.sit(game_at(f"{EIGHT_MOVES} open:blue", "master", lines="red 5", names=NAMES))
    inspector.look(you, "shut", ".shut-ramp", IN_SIGHT)
    finished = "red:57,57,57,57 green:0,0,0,2 yellow:0,14,20,37 blue:0,3,45,57 turn:red"
    you.sit(game_at(finished, "teams,roll_for_partner=true", lines="red 6", names=NAMES))
    inspector.look(you, "for-partner", ".choice", IN_SIGHT)
    assert_no_faults(inspector)
