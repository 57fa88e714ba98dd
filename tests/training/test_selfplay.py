import numpy as np
import pytest

from ludo import Game
from tests.training.playing import examples_from


def test_a_target_is_the_mean_over_the_six_rolls():
    examples, _ = examples_from(Game.from_position("red:56,57,57,57 yellow:56,57,57,57 turn:yellow"), 1)
    assert examples.targets[0] == pytest.approx([5 / 9, 0, 4 / 9, 0, 0, 0], abs=0.03)


def test_later_errors_are_credited_to_the_right_seats():
    game = Game(["red", "green", "blue"], "pawns=1", seed=1)
    (near, end), (far, _) = examples_from(game, 2000), examples_from(game, 2000, fading=1.0)
    errors = [np.roll((near.targets - near.guesses)[at, :4], near.movers[at]) for at in range(end)]
    assert np.roll((far.targets - far.guesses)[0, :4], far.movers[0]) == pytest.approx(sum(errors))
