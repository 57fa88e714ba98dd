"""What the page is told so that it can tell a move in order."""

import pytest

import ludo
from ludo.tables.game_views import board_view


def board_after(position, *dice):
    game = ludo.Game.from_position(position, "danish")
    for die in dice:
        game.roll(die)
    return board_view(game)


@pytest.mark.parametrize(
    ("position", "guard"),
    [("red:0,0,0,7 yellow:0,0,0,35 turn:red", "globe"), ("red:0,0,0,8 yellow:0,0,36,36 turn:red", "pair")],
)
def test_a_move_says_what_sends_its_pawn_back(position, guard):
    (move,) = board_after(position, 2)["moves"]
    assert (move["end"], move["guard"]) == (0, guard)


def test_captures_on_the_second_star_are_told_apart():
    (move,) = board_after("red:0,0,0,3 yellow:0,0,31,38 turn:red", 2)["moves"]
    assert [each["step"] for each in move["captures"]] == [31, 38]
    assert move["captures_after_jump"] == [{"color": "yellow", "step": 38}]


def test_further_tries_to_enter_are_counted():
    in_yards = "red:0,0,0,0 yellow:0,0,0,0 turn:red"
    tries = [board_after(in_yards, *dice).get("entry_try") for dice in ([], [1], [1, 1], [1, 1, 1], [1, 6])]
    assert tries == [None, 2, 3, None, None]
