import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from ludo import Game, bots
from ludo.bots.search.lookahead import may_wait
from ludo.core.game import state_of, switches_in
from tests.core.playing import played_out, rolled
from tests.strategies import seeds, tables

strong = pytest.mark.parametrize("name", ["hard", "expert"])


def choice_of(name, game):
    return str(bots.get(name).choose(game))


def wins_against_medium(name, players, rules, games):
    bot, medium = bots.get(name), bots.get("medium")
    wins = 0
    for seed in range(games):
        game = Game(players, rules, seed)
        side = game.players[seed % 2 :: 2]
        while not game.is_over:
            game.roll()
            while moves := game.legal_moves:
                game.play((bot if game.turn in side else medium).choose(game) if moves[1:] else moves[0])
        wins += game.winner in side
    return wins / games


def test_hard_beats_medium():
    assert wins_against_medium("hard", 2, "classic", 100) > 0.6


@strong
@settings(max_examples=25)
@given(table=tables(), seed=seeds)
def test_any_rules_are_played_legally_to_the_end(name, table, seed):
    game = played_out(Game(*table, seed), name)
    assert game.winner in game.players


@strong
@pytest.mark.parametrize("rules", ["pawns=2,pawns_to_win=1", "pawns=2,pawns_to_win=1,play_on=true"])
def test_a_win_is_taken_at_once(name, rules):
    assert choice_of(name, rolled("red:50,54 green:0,0 yellow:0,0", 3, rules)) == "54-57"


@strong
def test_the_leaders_last_pawn_is_captured(name):
    assert choice_of(name, rolled("red:0,20,40,57 yellow:49,57,57,57", 3)) == "20-23"


@strong
def test_a_place_is_still_fought_for_after_the_win(name):
    game = rolled("red:20,40,57,57 green:57,57,57,57 yellow:49,57,57,57 blue:0,0,0,0", 3, "play_on=true")
    assert game.winner == "green"
    assert choice_of(name, game) == "20-23"


@strong
def test_the_dice_to_come_make_no_difference(name):
    game = rolled("red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36", 6)
    assert len({choice_of(name, game.copy(seed)) for seed in range(10)}) == 1


@strong
def test_a_pass_keeps_a_blockade_that_holds_a_rival(name):
    game = rolled("red:28,28,56,57 yellow:1,1,57,57", 4, "may_pass=true")
    assert choice_of(name, game) == "28-32", "yellow can never move, so waiting would last for ever"
    game = rolled("red:30,30,56,57 yellow:1,2,3,57", 4, "may_pass=true")
    assert choice_of(name, game) == "pass"


@pytest.mark.parametrize(
    ("pawns", "expected"),
    [
        ("red:30,30,56,57 yellow:0,0,2,57", True),
        ("red:30,30,56,57 yellow:3,3,3,3", False),
        ("red:30,30,56,57 yellow:30,30,56,57", False),
    ],
    ids=["a rival behind can move", "the rival is walled in", "nobody is behind"],
)
def test_a_bot_waits_only_for_someone_behind_who_can_move(pawns, expected):
    game = rolled(pawns, 4, "may_pass=true")
    assert may_wait(state_of(game), switches_in(game), state_of(game)) == expected


def test_threads_do_not_disturb_each_other():
    def record(seed):
        return played_out(Game(2, seed=seed), "expert").record()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(record, range(8))) == [record(seed) for seed in range(8)]


def test_a_strong_bot_pickles():
    game = rolled("red:0,20,40,57 yellow:49,57,57,57", 3)
    assert str(pickle.loads(pickle.dumps(bots.get("expert"))).choose(game)) == "20-23"


def test_listing_the_bots_loads_neither_numpy_nor_numba():
    code = "import sys, ludo.bots; print(*ludo.bots.NAMES, {'numpy', 'numba'} & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert output.strip() == "random easy medium hard expert set()"


@strong
def test_a_whole_hand_is_weighed(name):
    """Neither die captures alone."""
    game = Game.from_position("red:0,0,11,30 green:0,0,0,54 yellow:41,57,57,57 turn:red die:3,1", "nigerian")
    played = [game.play(bots.get(name).choose(game)) for _ in range(2)]
    assert played[1].captures == ("yellow",)
