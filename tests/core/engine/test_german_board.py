import re

import pytest

from ludo import Game, IllegalMoveError
from ludo.core.explain import duty_of, obstacles_to, reason_of
from ludo.core.figures import figures_of
from ludo.core.game import state_of, switches_in
from tests.core.playing import moves, pawns, play, rolled

RIVAL = "yellow:0,0,0,0"


def german(red, die, switches="", rival=RIVAL):
    return rolled(f"red:{red} {rival}", die, f"german,{switches}")


def test_one_pawn_of_each_colour_begins_on_its_start():
    assert pawns(Game(2, "german")) == "red:0,0,0,1 yellow:0,0,0,1"


def test_the_starts_are_ten_apart_on_a_track_of_forty():
    position = Game(4, "german").position
    assert [position.square(color, 1) for color in position.pawns] == [0, 10, 20, 30]
    assert [position.square("green", step) for step in (30, 31, 40, 41)] == [39, 0, 9, None]


@pytest.mark.parametrize(
    ("red", "die", "legal"),
    [("5,8,20,30", 3, ["8-11", "20-23", "30-33"]), ("20,38,41,43", 3, ["20-23", "41-44"])],
    ids=["on the track", "in the goal row"],
)
def test_no_move_ends_on_a_pawn_of_its_own_colour(red, die, legal):
    assert moves(german(red, die)) == legal


def test_any_pawn_may_be_jumped():
    assert "5-9" in moves(german("5,6,20,30", 4, rival="yellow:0,0,27,28"))


def test_landing_on_a_rival_captures_it_even_on_its_start():
    game = play(german("5,6,18,30", 3, rival="yellow:0,0,0,1"), "18-21")
    assert pawns(game) == "red:5,6,21,30 yellow:0,0,0,0"


@pytest.mark.parametrize(
    ("red", "die", "legal", "duty"),
    [
        ("0,0,1,20", 6, ["1-7"], "clear_start"),
        ("0,0,9,20", 6, ["0-1"], "enter"),
        ("0,1,7,20", 6, ["7-13", "20-26"], None),
        ("0,0,0,1", 3, ["1-4"], None),
        ("1,9,20,30", 2, ["1-3", "9-11", "20-22", "30-32"], None),
    ],
    ids=["start first", "then the yard", "neither can", "no other move anyway", "empty yard"],
)
def test_two_duties_bind_a_player_with_a_pawn_in_the_yard(red, die, legal, duty):
    game = german(red, die)
    assert (moves(game), duty_of(state_of(game), switches_in(game))) == (legal, duty)


def test_any_entry_roll_must_bring_a_pawn_out():
    assert moves(german("0,0,9,20", 1, "entry_rolls=1+6")) == ["0-1"]


@pytest.mark.parametrize(
    ("red", "die", "move", "cause"),
    [
        ("0,0,1,20", 3, "20-23", "while a pawn waits in the yard, the one on the start must move"),
        ("0,0,9,20", 6, "9-15", "a roll that can bring a pawn out must do so"),
        ("0,0,1,20", 6, "0-1", "a pawn of its own colour is on the start"),
        ("5,8,20,30", 3, "5-8", "the pawn on 5 would land on its own colour"),
        ("5,8,20,43", 3, "43-46", "the pawn on 43 would run past the end of the goal row"),
    ],
)
def test_a_refused_move_names_its_rule(red, die, move, cause):
    with pytest.raises(IllegalMoveError, match=re.escape(cause)):
        german(red, die).play(move)


def test_a_lost_move_says_what_is_in_the_way():
    game = Game.from_position(f"red:40,42,43,44 {RIVAL} turn:red", "german")
    assert "the pawn on 40 would land on its own colour" in reason_of(
        obstacles_to(state_of(game), switches_in(game), 2)
    )


@pytest.mark.parametrize(
    ("red", "why"),
    [
        ("0,0,43,44", "only a six brings a pawn out of the yard"),
        (
            "0,0,41,44",
            "the pawn on 41 would run past the end of the goal row; only a six brings a pawn out of the yard",
        ),
    ],
)
def test_a_lost_move_names_the_pawns_in_the_goal_row_that_are_not_packed(red, why):
    game = Game.from_position(f"red:{red} {RIVAL} turn:red", "german")
    assert reason_of(obstacles_to(state_of(game), switches_in(game), 5)) == why


def test_no_pawn_goes_beyond_the_goal_row_but_one_may_move_up_it():
    assert moves(german("0,0,40,41", 3)) == ["40-43", "41-44"]
    assert moves(german("0,0,40,41", 4)) == ["40-44"]


@pytest.mark.parametrize(
    ("red", "switches", "turn"),
    [
        ("0,0,0,0", "", "red"),
        ("0,42,43,44", "", "red"),
        ("0,0,42,44", "", "yellow"),
        ("0,44", "pawns=2", "red"),
        ("0,43", "pawns=2", "yellow"),
    ],
)
def test_tries_need_no_pawn_on_the_track_and_a_packed_goal_row(red, switches, turn):
    assert german(red, 5, switches, rival="yellow:0,0" if switches else RIVAL).turn == turn


def test_a_pawn_has_finished_from_the_moment_that_it_enters_the_goal_row():
    game = play(german("5,9,20,39", 2, "extra_roll_on=finish"), "39-41")
    assert (game.turn, figures_of(game)["red"].finished) == ("red", 1)
    assert play(game, "1 41-42").turn == "yellow"


def test_the_first_with_every_pawn_in_the_goal_row_wins_packed_or_not():
    assert play(german("40,43", 1, "pawns=2", "yellow:0,0"), "40-41").winner == "red"


def test_a_finished_players_pawns_stay_in_the_goal_row_while_the_rest_play_on():
    game = play(german("40,43", 1, "pawns=2,play_on=true", "green:0,0 yellow:0,0"), "40-41")
    assert (game.turn, game.position.pawns["red"]) == ("green", (41, 43))
