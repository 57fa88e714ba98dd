"""A test for each rule and each ruling, named after it."""

import pytest

from ludo import Game, IllegalMoveError, RecordError, RollError
from tests.core.playing import moves, pawns, play, rolled

OPENED = "ludo: 1\nplayers: red green yellow\nopening: {}\n"


@pytest.mark.parametrize(
    ("count", "colors"), [(2, "red yellow"), (3, "red green yellow"), (4, "red green yellow blue")]
)
def test_two_to_four_play_and_two_sit_opposite(count, colors):
    assert Game(count).players == colors.split()


def test_everyone_rolls_once_and_the_highest_begins():
    assert Game.from_record(OPENED.format("red 2, green 5, yellow 4")).turn == "green"


def test_only_those_tied_in_the_opening_roll_again():
    assert Game.from_record(OPENED.format("red 5, green 4, yellow 5; red 1, yellow 2")).turn == "yellow"
    with pytest.raises(RecordError, match="a roll too many by green"):
        Game.from_record(OPENED.format("red 5, green 4, yellow 5; red 1, green 6, yellow 2"))


def test_the_opening_roll_moves_no_pawn():
    game = Game.from_record(OPENED.format("red 6, green 1, yellow 1"))
    assert str(game.position) == "red:0,0,0,0 green:0,0,0,0 yellow:0,0,0,0 turn:red"


def test_any_colour_can_win_the_opening_roll():
    assert {Game(4, seed=seed).turn for seed in range(40)} == {"red", "green", "yellow", "blue"}


def test_turns_go_clockwise():
    game = Game.from_position("red:0,0,0,0 green:0,0,0,0 yellow:0,0,0,0 blue:0,0,0,0 turn:yellow")
    play(game, "1", "1", "1", "1", "1")
    assert [entry.color for entry in game.history] == ["yellow", "blue", "red", "green", "yellow"]


def test_a_turn_moves_one_chosen_pawn_by_exactly_the_roll():
    game = rolled("red:0,0,3,20 yellow:0,0,0,0", 4)
    assert moves(game) == ["3-7", "20-24"]
    game.play("3-7")
    assert str(game.position) == "red:0,0,7,20 yellow:0,0,0,0 turn:yellow"


@pytest.mark.parametrize("die", range(1, 7))
def test_only_a_six_brings_a_pawn_from_the_yard(die):
    assert moves(rolled("red:0,0,0,0 yellow:0,0,0,0", die)) == (["0-1"] if die == 6 else [])


def test_a_six_earns_another_roll():
    assert play(rolled("red:0,0,0,9 yellow:0,0,0,0", 6), "9-15").turn == "red"


def test_a_player_with_no_legal_move_loses_the_move():
    game = rolled("red:0,0,0,56 yellow:0,0,0,0", 3)
    assert str(game.position) == "red:0,0,0,56 yellow:0,0,0,0 turn:yellow"


def test_landing_on_a_lone_rival_sends_it_to_its_yard():
    game = rolled("red:0,0,0,12 green:0,0,2,9", 3)
    assert game.play("12-15").captures == ("green",)
    assert pawns(game) == "red:0,0,0,15 green:0,0,0,9"


@pytest.mark.parametrize("die", [3, 5])
def test_a_blockade_can_be_neither_landed_on_nor_passed(die):
    assert moves(rolled("red:0,0,0,12 green:0,0,2,2", die)) == []


def test_the_finish_needs_the_exact_roll():
    assert [moves(rolled("red:0,0,0,54 yellow:0,0,0,0", die)) for die in (2, 3, 4)] == [
        ["54-56"],
        ["54-57"],
        [],
    ]


def test_the_first_with_all_four_in_the_finish_wins():
    game = play(rolled("red:55,57,57,57 yellow:0,0,0,0", 2), "55-57")
    assert (game.is_over, game.winner, game.places) == (True, "red", ["red"])
    with pytest.raises(RollError, match="over"):
        game.roll()


def test_a_full_lap_ends_on_step_51_where_the_ramp_begins():
    # Blue's steps 12 and 13 are the tip of red's arm and the square after it.
    assert rolled("red:0,0,0,50 blue:0,0,12,13", 1).legal_moves[0].captures == ("blue",)
    assert rolled("red:0,0,0,50 blue:0,0,12,13", 2).legal_moves[0].captures == ()


def test_a_six_may_move_any_pawn_and_entering_uses_all_of_it():
    assert moves(rolled("red:0,0,0,9 yellow:0,0,0,0", 6)) == ["0-1", "9-15"]


def test_a_six_with_no_legal_move_still_earns_another_roll():
    game = rolled("red:53,57,57,57 yellow:0,0,0,0", 6)
    assert (game.turn, game.die) == ("red", None)


def test_sixes_in_a_row_have_no_limit():
    game = Game.from_position("red:0,0,0,1 yellow:0,0,0,0 turn:red")
    play(game, *(f"6 {step}-{step + 6}" for step in range(1, 40, 6)))
    assert str(game.position) == "red:0,0,0,43 yellow:0,0,0,0 turn:red"


def test_no_square_is_safe_so_entering_captures():
    assert pawns(play(rolled("red:0,0,0,0 blue:0,0,0,14", 6), "0-1")) == "red:0,0,0,1 blue:0,0,0,0"


def test_a_rival_blockade_on_the_start_square_prevents_entry():
    assert moves(rolled("red:0,0,0,0 blue:0,0,14,14", 6)) == []


@pytest.mark.parametrize("green", ["0,2,2,2", "2,2,2,2"])
def test_three_or_four_pawns_on_a_square_are_still_a_blockade(green):
    assert moves(rolled(f"red:0,0,0,12 green:{green}", 4)) == []


def test_a_blockade_never_stops_its_own_colour_and_moves_one_pawn_at_a_time():
    game = rolled("red:8,10,10,10 yellow:0,0,0,0", 4)
    assert moves(game) == ["8-12", "10-14"]
    assert game.after("10-14").pawns["red"] == (8, 10, 10, 14)


def test_own_pawns_on_the_ramp_share_a_space_and_pass_each_other():
    assert moves(rolled("red:52,53,53,55 yellow:0,0,0,0", 2)) == ["52-54", "53-55", "55-57"]


def test_a_player_who_can_move_must():
    with pytest.raises(IllegalMoveError, match="who can move must"):
        rolled("red:0,0,12,30 green:0,0,2,2", 5).play("pass")


def test_an_extra_roll_must_be_taken():
    with pytest.raises(IllegalMoveError, match="only under may_pass"):
        play(rolled("red:0,0,0,0 yellow:0,0,0,0", 6), "0-1", "pass")


@pytest.mark.parametrize("die", range(1, 7))
def test_the_ramp_is_counted_from_step_51(die):
    assert moves(rolled("red:51,57,57,57 yellow:0,0,0,0", die)) == [f"51-{51 + die}"]
