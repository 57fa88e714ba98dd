"""No bot can change what another draws from `random` or `numpy.random`, wherever they share a process."""

import copy
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludo import Game, arena
from ludo.arena.own_bot import OwnBot
from ludo.bots.generators import Generators, in_use
from ludo.envs import LudoEnv
from ludo.server import own_bots

BOTS = """
import random
from random import randrange

import numpy as np
from numpy.random import randint


def meddle():
    random.seed(42)
    np.random.seed(42)


class Dicey:
    def choose(self, game):
        return game.legal_moves[(randrange(12) + randint(12)) % len(game.legal_moves)]


class First:
    def __init__(self):
        {making}

    def choose(self, game):
        {choosing}
        return game.legal_moves[0]

{loading}
"""
MEDDLING = {
    "seeds as it chooses": {"choosing": "meddle()"},
    "seeds as it is made": {"making": "meddle()"},
    "seeds as it is imported": {"loading": "meddle()"},
    "draws": {"choosing": "random.gauss(), np.random.normal()"},
    "replaces NumPy's generator": {"choosing": "np.random.set_bit_generator(np.random.PCG64(1))"},
}


def source(**code):
    return BOTS.format(**{"making": "pass", "choosing": "pass", "loading": ""} | code)


@pytest.fixture(autouse=True)
def keep_the_tests_generators():
    own = in_use()
    yield
    own.enter()


@pytest.fixture(params=MEDDLING.values(), ids=MEDDLING)
def files(request, tmp_path):
    """Of two versions of `First` that play alike: one leaves the generators alone, and the other meddles."""
    (tmp_path / "quiet.py").write_text(source(), encoding="utf-8")
    (tmp_path / "meddling.py").write_text(source(**request.param), encoding="utf-8")
    return tmp_path / "quiet.py", tmp_path / "meddling.py"


def test_in_a_match_with_any_number_of_jobs(files):
    def played(rival, jobs):
        result = arena.run(
            [f"{files[0]}:Dicey", f"{rival}:First", f"{files[0]}:Dicey"], 12, seed=1, jobs=jobs
        )
        return result.rolls, [player.wins for player in result.players]

    assert played(files[0], jobs=1) == played(files[1], jobs=1) == played(files[1], jobs=2)


def test_in_a_league(files, tmp_path):
    for rival, jobs in zip(files, (1, 2), strict=True):
        entries = {"a": f"{files[0]}:Dicey", "b": f"{rival}:First", "c": f"{files[0]}:Dicey"}
        arena.league(entries, 6, seed=1, jobs=jobs, csv=rival.with_suffix(".csv"))
    assert (tmp_path / "quiet.csv").read_bytes() == (tmp_path / "meddling.csv").read_bytes()


def test_in_the_terminal(files):
    def played(rival):
        game = Game(2, seed=1)
        seats = {"red": OwnBot(f"{files[0]}:Dicey", 1), "yellow": OwnBot(f"{rival}:First", 2)}
        while not game.is_over:
            game.roll()
            if game.legal_moves:
                game.play(seats[game.turn].choose(game))
        return game.record()

    assert played(files[0]) == played(files[1])


def test_among_the_games_in_a_servers_worker(tmp_path):
    file = tmp_path / "seeded.py"
    file.write_text(source() + "Dicey.__init__ = lambda self: meddle()", encoding="utf-8")
    record = Game.from_position("red:0,9,14,30 yellow:0,1,20,36 turn:red die:6").record()
    turns = [[own_bots._choose(f"{file}:Dicey", seat, record) for seat in "ab"] for _ in range(20)]
    first, second = zip(*turns, strict=True)
    assert first == second
    assert len(set(first)) > 1


def environment(**code):
    bots = {}
    exec(source(**code), bots)
    return LudoEnv([bots["Dicey"](), bots["First"](), bots["Dicey"]()])


def played_out(env):
    while not env.step(env.action_masks().argmax())[2]:
        pass
    return env.game.record()


@pytest.mark.parametrize("code", MEDDLING.values(), ids=MEDDLING)
def test_among_an_environments_opponents_and_its_learner(code):
    quiet, meddling = environment(), environment(**code)
    quiet.reset(seed=1)
    random.seed(7)
    np.random.seed(7)
    meddling.reset(seed=1)
    assert played_out(quiet) == played_out(meddling)
    assert random.random() == random.Random(7).random()
    assert np.random.random() == np.random.RandomState(7).random()


def test_the_learner_has_its_generators_back_after_an_opponent_raises():
    env = environment(choosing="meddle(); 1 / 0")
    random.seed(7)
    with pytest.raises(ZeroDivisionError):
        env.reset(seed=1) and played_out(env)
    assert random.random() == random.Random(7).random()


def test_a_copy_of_an_environment_plays_on_as_it_does():
    env = environment()
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    assert played_out(copy.deepcopy(env)) == played_out(env)


# 623 to 625 words end on each side of the point where the Mersenne Twister refills.
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0, 0, 1, 2, 623, 624, 625]))))
def test_each_owner_draws_its_seeds_own_stream_however_they_take_turns(turns):
    owners = [pickle.loads(pickle.dumps(Generators(seed))) for seed in range(3)]
    alone = [(random.Random(seed), np.random.RandomState(seed)) for seed in range(3)]
    for owner, words in turns:
        owners[owner].enter()
        python, numpy = alone[owner]
        assert random.getrandbits(32 * words) == python.getrandbits(32 * words)
        assert list(np.random.random(words)) == list(numpy.random(words))
