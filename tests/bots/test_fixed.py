from collections import Counter

import pytest

from ludo import Game, IllegalMoveError, SetupError, bots
from tests.cases import CASES


@pytest.mark.parametrize("case", CASES["medium"], ids=lambda case: case["move"])
def test_medium_plays_the_reference_move(case):
    game = Game.from_position(f"{case['position']} die:{case['die']}")
    assert str(bots.get("medium").choose(game)) == case["move"]


def test_medium_gives_a_tie_to_the_pawn_furthest_on():
    game = Game.from_position("red:5,10,57,57 yellow:0,0,0,0 turn:red die:1")
    assert str(bots.get("medium").choose(game)) == "10-11"


@pytest.mark.parametrize(
    ("rules", "move"),
    [
        ("quick", "54-57"),
        ("pawns_to_win=3", "54-57"),
        ("finish=bounce", "54-57"),
        ("classic", "20-23"),
        ("stars", "20-23"),
        ("pawns_to_win=4", "20-23"),
    ],
)
def test_medium_finishes_first_only_where_the_ramp_is_not_as_good(rules, move):
    game = Game.from_position("red:0,20,54,57 yellow:0,0,0,49 turn:red die:3", rules)
    assert str(bots.get("medium").choose(game)) == move


@pytest.mark.parametrize(
    ("position", "rules", "move"),
    [
        ("red:0,0,3,20 yellow:0,0,0,0 turn:red die:2", "danish", "3-12"),
        ("red:0,0,6,20 yellow:0,0,0,35 turn:red die:3", "danish", "20-23"),
        ("red:0,0,3,49 yellow:0,0,0,0 turn:red die:2", "danish", "49-57"),
        ("red:0,0,2,38 yellow:0,0,0,2 turn:red die:1", "danish", "38-39"),
        ("red:0,0,9,39 yellow:0,0,0,15 turn:red die:2", "german", "39-41"),
        ("red:0,0,9,52 orange:0,0,0,0 turn:red die:2", "classic", "52-54"),
    ],
    ids=["jumps", "is not sent back", "finishes first", "sees a rival's jump", "escapes", "likes the ramp"],
)
def test_medium_keeps_to_its_score_on_the_other_boards(position, rules, move):
    assert str(bots.get("medium").choose(Game.from_position(position, rules))) == move


def test_easy_sends_its_own_pawn_back_only_if_it_must():
    game = Game.from_position("red:0,0,2,6 yellow:0,0,0,35 turn:red die:3", "danish")
    assert {str(bots.get("easy", seed).choose(game)) for seed in range(20)} == {"2-12"}
    forced = Game.from_position("red:0,0,0,6 yellow:0,0,0,35 turn:red die:3", "danish")
    assert {str(bots.get("easy", seed).choose(forced)) for seed in range(20)} == {"6-0"}


def test_random_counts_pawns_on_one_step_as_one_move():
    game = Game.from_position("red:4,4,4,9 yellow:0,0,0,0 turn:red die:2")
    bot = bots.get("random", seed=1)
    picks = Counter(str(bot.choose(game)) for _ in range(2000))
    assert picks["4-6"] == pytest.approx(1000, abs=80)


def test_easy_never_misses_a_capture():
    game = Game.from_position("red:0,3,9,30 green:0,0,0,2 turn:red die:6")
    assert {str(bots.get("easy", seed).choose(game)) for seed in range(20)} == {"9-15"}


def test_easy_leans_toward_bringing_a_pawn_out():
    game = Game.from_position("red:0,3,10,30 green:0,0,0,2 turn:red die:6")
    bot = bots.get("easy", seed=1)
    picks = Counter(str(bot.choose(game)) for _ in range(1000))
    assert len(picks) == 4
    assert picks["0-1"] > 1.5 * picks["30-36"]


@pytest.mark.parametrize("name", ["random", "easy", "medium"])
def test_a_fixed_bot_never_passes(name):
    game = Game.from_position("red:0,0,12,30 green:0,0,2,2 turn:red die:5", "may_pass=true")
    assert game.legal_moves[-1].is_pass
    assert {str(bots.get(name, seed).choose(game)) for seed in range(20)} == {"30-35"}


def test_a_bot_needs_a_roll_to_choose_for():
    with pytest.raises(IllegalMoveError, match="must be rolled first"):
        bots.get("medium").choose(Game(2))


def test_an_unknown_bot_is_named_beside_the_known_ones():
    with pytest.raises(SetupError, match="unknown bot 'clever': choose random, easy"):
        bots.get("clever")
