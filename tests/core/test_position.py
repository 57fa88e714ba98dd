import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from ludo import Game, PositionError

POSITION = "red:0,0,12,57 yellow:0,0,0,40 turn:red die:4"
TWO = "red:0,0,0,9 yellow:0,0,0,0 turn:red"


@pytest.mark.parametrize(
    "typed",
    [
        "Yellow: 40, 0, 0, 0  RED : 57,12,0,0\tdie:4 Turn: Red\r\n",
        "\ufeffred:0,0,12,57, yellow:0,0,0,40; turn:red\u00a0die:\uff14",
    ],
)
def test_a_position_is_read_as_people_type_it(typed):
    assert str(Game.from_position(typed).position) == POSITION


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("", "", "whose turn"),
        ("pink:0,0,0,0 red:0,0,0,0 turn:red", "", "unknown colour 'pink'"),
        ("red:0,0,0,0 turn:red", "", "two to six play"),
        (f"red:0,0,0,0 {TWO}", "", "red is given twice"),
        ("red:0,0,0,0 yellow:0,0,0,0 turn:blue", "", "blue is not playing"),
        ("red:0,0,0,58 yellow:0,0,0,0 turn:red", "", "step 58"),
        ("red:0,0,0,-1 yellow:0,0,0,0 turn:red", "", "not '-1'"),
        ("red:0,0,0 yellow:0,0,0,0 turn:red", "", "red has 3 pawns"),
        ("red:0,0,0,0,0 yellow:0,0,0,0 turn:red", "", "red has 5 pawns"),
        ("red:0,0,0,15 green:0,0,2,2 turn:red", "", "cannot share track square 14"),
        ("red:57,57,57,57 yellow:57,57,57,57 turn:red", "", "too many have finished"),
        ("red:57,57,57,57 yellow:0,0,0,0 turn:red die:3", "", "the game is over"),
        ("red:57 green:0 blue:0 turn:red", "pawns=1,play_on=true", "cannot be red's turn"),
        (
            "red:9,57 green:0,0 blue:0,0 turn:blue",
            "pawns=2,pawns_to_win=1,play_on=true",
            "belong in the yard",
        ),
        (f"{TWO} die:7", "", "a die shows 1 to 6, not 7"),
        ("red:0,0,0,0 yellow:0,0,0,0 turn:red die:3", "", "red has none: only a six"),
        (f"{TWO} sixes:1", "", "only under third_six=forfeit"),
        (f"{TWO} sixes:3", "stars", "a third six ends the turn"),
        (f"{TWO} die:2 sixes:1", "stars", "ends a run of sixes"),
        (f"{TWO} tries:1", "", "entry_tries=1"),
        (f"{TWO} tries:1", "entry_tries=3", "no pawn out"),
        (f"{TWO} extra:1", "", "needs may_pass"),
        (f"{TWO} die:2 extra:1", "may_pass=true", "before the extra roll"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(text, rules, cause):
    with pytest.raises(PositionError, match=re.escape(cause)):
        Game.from_position(text, rules)


def test_a_position_object_is_checked_like_its_text():
    with pytest.raises(PositionError, match="a die shows 1 to 6, not 9"):
        Game.from_position(replace(Game.from_position(POSITION).position, die=9))


def test_a_six_that_awaits_its_move_counts_itself():
    assert Game.from_position(f"{TWO} die:6", "stars").position.sixes == 1


def test_positions_are_immutable_values():
    position = Game.from_position(POSITION).position
    position.pawns.clear()
    assert {position} == {Game.from_position(position).position}
    with pytest.raises(AttributeError):
        position.turn = "yellow"


def test_a_position_prints_as_a_board():
    position = Game.from_position("red:1,1,52,57 blue:0,0,0,15 turn:red").position
    rows = position.board().splitlines()
    assert len(rows) == 15
    assert rows[6].split()[:3] == [".", "R2", "B"]
    assert rows[7].split()[:7] == [".", "R", "=", "=", "=", "=", "R"]
    assert repr(position) == f"{position.board()}\n{position}"


def test_safe_squares_are_drawn_only_under_rules_that_have_them():
    assert [str(Game(2, rules)).count("*") for rules in ("classic", "safe_squares=starts", "stars")] == [
        0,
        4,
        8,
    ]


def test_a_position_draws_itself_in_a_notebook():
    svg = ElementTree.fromstring(Game.from_position(POSITION).position._repr_svg_())
    labels = [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert sorted(labels) == [*"PPP", *"RRRR", *"YYYY"]  # a yellow pawn covers green's P
