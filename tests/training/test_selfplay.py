import numpy as np
import pytest

from ludo import Game
from ludo.bots.search.compiled import as_row, new_workspace
from ludo.core.engine.state import RACING
from ludo.core.game import state_of, switches_in
from ludo.training.selfplay import skip_to_ending
from tests.training.playing import examples_from


def test_a_target_is_the_mean_over_the_six_rolls():
    examples, _ = examples_from(Game.from_position("red:56,57,57,57 yellow:56,57,57,57 turn:yellow"), 1)
    assert examples.targets[0] == pytest.approx([5 / 9, 0, 4 / 9, 0, 0, 0], abs=0.03)


def test_later_errors_are_credited_to_the_right_seats():
    game = Game(["red", "green", "blue"], "pawns=1", seed=1)
    (near, end), (far, _) = examples_from(game, 2000), examples_from(game, 2000, fading=1.0)
    errors = [np.roll((near.targets - near.guesses)[at, :4], near.movers[at]) for at in range(end)]
    assert np.roll((far.targets - far.guesses)[0, :4], far.movers[0]) == pytest.approx(sum(errors))


def test_an_ending_begins_so_many_rolls_before_a_game_ends():
    game = Game(3, "pawns=2", seed=1)

    def skipped_to(rolls_left):
        state = as_row(state_of(game))
        skip_to_ending(state, switches_in(game), new_workspace(), 5, rolls_left)
        return state.tolist()

    assert not skipped_to(0)[RACING]
    assert skipped_to(1)[RACING]
    assert skipped_to(1) != skipped_to(10**6) == state_of(game)
