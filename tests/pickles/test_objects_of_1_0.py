"""Bots, environments and results pickled by version 1.0, which every later version must load.

Each is a pickle of its own, so that none leans on what another imports. Never regenerate them.
"""

import pickle

import pytest

from ludo import Game, RecordError
from tests.cases import FIXTURES


def kept(name):
    return pickle.loads(pickle.loads((FIXTURES / "objects-1.0.pickle").read_bytes())[name])


def test_a_kept_batch_plays_on():
    batch = kept("LudoVectorEnv")
    infos = [batch.step(batch.action_masks().argmax(axis=1))[-1] for _ in range(20)]
    assert list(infos[-1]["rolls"]) == [67, 46]


def test_a_kept_single_environment_plays_on():
    single = kept("LudoEnv")
    infos = [single.step(single.action_masks().argmax())[-1] for _ in range(20)]
    assert infos[-1]["rolls"] == 67


def test_a_kept_environment_of_agents_plays_on():
    env = kept("env")
    before = len(env.game.history)
    env.step(env.last()[0]["action_mask"].argmax())
    assert len(env.game.history) > before


@pytest.mark.parametrize(
    ("name", "moves"), [("random", "0-1 30-36 14-20 9-15"), ("easy", "14-20 0-1 9-15 0-1")]
)
def test_a_kept_bot_makes_the_same_chance_choices(name, moves):
    bot, game = kept("bots")[name], Game.from_position("red:0,9,14,30 yellow:0,1,20,36 turn:red die:6")
    assert " ".join(str(bot.choose(game)) for _ in range(4)) == moves


@pytest.mark.parametrize("name", ["medium", "hard", "expert"])
def test_a_kept_bot_takes_the_leaders_last_pawn(name):
    game = Game.from_position("red:0,20,40,57 yellow:49,57,57,57 turn:red die:3")
    assert str(kept("bots")[name].choose(game)) == "20-23"


def test_kept_results_and_errors_say_what_they_said():
    assert [(player.bot, player.wins) for player in kept("match").players] == [("random", 3), ("medium", 7)]
    assert str(kept("hint").moves[0].reasons[0]) == "captures yellow's pawn on its step 49"
    assert kept("review").as_json()["costliest"][0]["grade"] == "blunder"
    error = kept("error")
    assert (type(error), error.line, str(error)) == (RecordError, 3, "line 3: a die shows 1 to 6, not 9")
