"""A game pickles as its record and its generator."""

import copy
import pickle
from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ludo import Game, SetupError
from ludo.core.records import reading
from tests.core.engine.test_invariants import wander
from tests.core.playing import played_out
from tests.strategies import seeds, tables


def reopened(game):
    return pickle.loads(pickle.dumps(game))


@given(tables(), seeds, st.integers(0, 200))
@settings(max_examples=20)
def test_any_game_opens_with_the_same_dice_to_come(table, seed, actions):
    game = Game(*table, seed)
    list(islice(wander(game, seed), actions))
    twin = reopened(game)
    assert list(islice(wander(twin, seed), 50)) == list(islice(wander(game, seed), 50))
    assert (twin.record(), twin.position) == (game.record(), game.position)


@given(st.text(st.sampled_from('a #:"\\-\uff03\uff1a\uff02\xa0\u3000\ufeff\u200b\u2013\u0130'), min_size=1))
@settings(max_examples=100)
def test_any_name_is_kept(name):
    try:
        game = Game(2, names={"red": name})
    except SetupError:
        assume(False)
    assert reopened(game).names == game.names


def test_a_pickle_holds_nothing_of_the_integer_state():
    game = Game(2, seed=7)
    assert game.__getstate__() == {"record": game.record(), "generator": (7, 2), "attributes": {}}


def test_a_game_too_long_for_a_file_still_opens(monkeypatch):
    monkeypatch.setattr(reading, "RECORD_BYTES", 100)
    game = played_out(Game(2, seed=1))
    assert reopened(game).history == game.history


class Annotated(Game):
    __slots__ = ("__dict__", "notes")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, reopened])
def test_a_subclass_keeps_its_own_attributes(duplicate):
    game = Annotated(2)
    game.notes, game.itself = ["a note"], game
    twin = duplicate(game)
    assert (type(twin), twin.notes, twin.itself) == (Annotated, ["a note"], twin)
    assert twin.notes is not game.notes
