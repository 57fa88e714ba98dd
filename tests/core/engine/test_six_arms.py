import copy
import pickle

import pytest

from ludo import Color, Game, IllegalMoveError
from ludo.core.explain import path_of
from ludo.core.game import state_of, switches_in, winners_of
from tests.core.playing import moves, pawns, play, rolled

SIX = ["red", "green", "yellow", "blue", "orange", "purple"]


def test_a_count_of_five_or_six_takes_the_colours_in_order():
    assert (Game(5).players, Game(6).players) == (SIX[:5], SIX)


def test_a_loop_over_the_colours_still_gives_the_usual_four():
    assert (list(Color), len(Color), next(reversed(Color))) == (SIX[:4], 4, "blue")
    assert Color("purple") is Color.PURPLE is pickle.loads(pickle.dumps(Color.PURPLE))
    assert Color.ORANGE == "orange"
    assert Color.ORANGE in Color


@pytest.mark.parametrize(("rival", "start"), [("blue", 39), ("orange", 36), ("purple", 45)])
def test_six_arms_are_used_just_when_orange_or_purple_plays(rival, start):
    assert Game(["red", rival]).position.square(rival, 1) == start


def test_the_lap_ends_on_53_and_the_ramp_has_three_spaces():
    position = Game(6).position
    assert [position.square("green", step) for step in (45, 46, 53, 54)] == [53, 0, 7, None]


def test_the_turn_goes_round_all_six():
    game = Game.from_position(" ".join(f"{color}:0" for color in SIX) + " turn:blue", "pawns=1")
    assert [play(game, "1").turn for _ in range(4)] == ["orange", "purple", "red", "green"]


def test_the_stars_are_the_starts_and_the_square_four_after_each():
    position = Game(6, "stars").position
    assert [step for step in range(1, 20) if position.is_safe("red", step)] == [1, 5, 10, 14, 19]


def test_a_bounce_is_counted_back_no_further_than_the_foot_of_the_ramp():
    game = rolled("red:56 orange:0", 6, "pawns=1,finish=bounce")
    assert path_of(state_of(game), switches_in(game), *game.legal_moves).hops == [57, 56, 55, 54]


def test_a_wall_on_the_tip_stops_a_pawn_that_would_bounce():
    assert moves(rolled("red:52,57 orange:17,17", 6, "pawns=2,finish=bounce")) == []


def test_the_ladder_is_climbed_from_53_with_a_one_to_a_four():
    game = rolled("red:50 orange:0", 4, "pawns=1,finish=ladder,extra_roll_on=none")
    assert game.turn == "orange"
    assert play(game, "1", "3 50-53 1", "1 53-54 1", "2 54-55 1", "3 55-56 1", "4 56-57").winner == "red"


def teams(steps, die, turn="red"):
    return rolled(" ".join(map("{}:{}".format, SIX, steps)), die, "teams,pawns=2", turn)


def test_partners_sit_three_seats_apart_and_neither_block_nor_capture():
    game = teams(["0,26", "0,0", "0,0", "1,1", "0,0", "0,0"], 2)
    assert "blue:1,1" in pawns(play(game, "26-28"))
    with pytest.raises(IllegalMoveError, match="yellow's blockade"):
        teams(["2,17", "0,0", "1,1", "0,0", "0,0", "0,0"], 3).play("17-20")


def test_the_first_of_three_teams_with_both_partners_finished_wins():
    game = play(teams(["57,57", "57,57", "0,0", "0,0", "56,57", "0,0"], 1, turn="orange"), "56-57")
    assert winners_of(game) == ["green", "orange"]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize(("players", "rules"), [(6, "classic"), (3, "german"), (2, "danish")])
def test_a_game_on_any_board_copies_and_pickles(duplicate, players, rules):
    game = Game(players, rules, seed=3)
    twin = duplicate(game)
    assert (twin.roll(6), twin.legal_moves, str(twin)) == (game.roll(6), game.legal_moves, str(game))
