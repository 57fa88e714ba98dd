import pytest

from ludo import Game
from ludo.core.explain import Path, path_of
from ludo.core.figures import figures_of
from ludo.core.game import state_of, switches_in
from tests.core.playing import moves, pawns, play, rolled


def danish(red, die, yellow="0,0", switches=""):
    """Two pawns each. Yellow's step is red's plus or minus 26."""
    return rolled(f"red:{red} yellow:{yellow}", die, f"danish,pawns=2,{switches}")


def outcome(game):
    (move,) = game.legal_moves
    path = path_of(state_of(game), switches_in(game), move)
    return str(move), path, pawns(play(game, str(move)))


def test_nothing_blocks_the_way():
    assert moves(danish("0,16", 5, yellow="45,45")) == ["16-21"]


@pytest.mark.parametrize(
    ("star", "onward"), [(5, 12), (12, 18), (18, 25), (25, 31), (31, 38), (38, 44), (44, 51)]
)
def test_a_roll_that_ends_on_a_star_jumps_to_the_next_once(star, onward):
    move, path, _ = outcome(danish(f"0,{star - 2}", 2))
    assert (move, path) == (f"{star - 2}-{onward}", Path([star - 1, star], jump=onward))


def test_a_roll_that_ends_on_the_last_star_jumps_to_the_finish():
    assert play(danish("49,57", 2), "49-57").winner == "red"


def test_a_star_that_is_passed_or_stood_on_does_nothing():
    assert moves(danish("4,12", 2)) == ["4-6", "12-14"]


@pytest.mark.parametrize(
    ("red", "yellow", "guard"),
    [(6, "0,35", 35), (24, "0,1", 1), (17, "46,46", 46)],
    ids=["any rival on a globe", "a pawn on its own start", "two pawns of one rival"],
)
def test_a_guarded_square_sends_the_mover_back(red, yellow, guard):
    move, path, after = outcome(danish(f"0,{red}", 3, yellow))
    assert (move, path.guard, after) == (f"{red}-0", ("yellow", guard), f"red:0,0 yellow:{yellow}")


def test_a_start_guards_no_other_colour_even_in_a_pair():
    game = rolled("red:0,11 green:0,0 yellow:40,40", 3, "danish,pawns=2")
    assert outcome(game)[2] == "red:0,14 green:0,0 yellow:0,0"


def test_entering_captures_all_on_the_start():
    assert danish("0,57", 6, yellow="27,27").legal_moves[0].captures == ("yellow", "yellow")


def test_a_capture_on_the_first_star_stands_even_if_the_second_sends_the_mover_back():
    game = rolled("red:0,3 yellow:0,31 blue:25,25", 2, "danish,pawns=2,extra_roll_on=capture")
    assert outcome(game) == ("3-0", Path([4, 5], 12, ("blue", 25)), "red:0,0 yellow:0,0 blue:25,25")
    assert game.turn == "red"


def test_a_pawn_sent_back_from_the_first_star_never_reaches_the_second():
    game = rolled("red:0,3 yellow:31,31 blue:0,25", 2, "danish,pawns=2")
    assert outcome(game) == ("3-0", Path([4, 5], None, ("yellow", 31)), "red:0,0 yellow:31,31 blue:0,25")


def test_the_last_star_is_judged_before_the_jump_to_the_finish():
    assert outcome(danish("0,49", 2, yellow="0,25"))[2] == "red:0,57 yellow:0,0"
    assert outcome(danish("0,49", 2, yellow="25,25"))[0] == "49-0"


def test_a_move_that_sends_its_own_pawn_back_must_be_played_if_it_is_the_only_one():
    game = danish("0,6", 3, yellow="0,35")
    assert moves(game) == ["6-0"]
    assert Game.from_record(play(game, "6-0").record()).history == game.history
    assert figures_of(game)["red"].captured == 1


def test_the_finish_may_be_exact():
    assert moves(danish("0,55", 4, switches="finish=exact")) == []
