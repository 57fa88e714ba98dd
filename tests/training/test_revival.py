import numpy as np
import pytest

from ludo import Game
from ludo.bots.network.compiled import OUTPUT
from ludo.bots.network.layout import (
    DATA_FOLDER,
    FACT_ROWS,
    FACT_WEIGHTS,
    HEAD_BIAS,
    HOUSE,
    TRAIT_WEIGHTS,
)
from ludo.bots.search.compiled import networks_in
from ludo.training.learning import learn, new_learner
from ludo.training.revival import activity_of, revive
from tests.training.playing import examples_from


def chances_for(weights, examples, count):
    learner, chances = new_learner(weights), []
    for example in range(count):
        learn(learner, examples.inputs, examples.targets, np.array([example]), 0.0)
        chances.append(learner.layers[OUTPUT, :4].copy())
    return np.array(chances)


def test_dead_units_come_to_life_and_the_chances_stay():
    examples, count = examples_from(Game(4, "stars", seed=1), 200)
    inputs, weights = examples.inputs[:count], networks_in(DATA_FOLDER)[HOUSE].copy()
    weights[FACT_WEIGHTS:TRAIT_WEIGHTS].reshape(-1, FACT_ROWS, 32)[:, :, :3] = -50
    weights[HEAD_BIAS, :3] = -500
    before = chances_for(weights, examples, count)
    assert all(not layer[:3].any() for layer in activity_of(weights, inputs))

    assert revive(weights, inputs, np.random.default_rng(1)) >= 15

    assert all(layer[:3].all() for layer in activity_of(weights, inputs))
    assert chances_for(weights, examples, count) == pytest.approx(before, abs=0.01)
    assert before.std() > 0.02
