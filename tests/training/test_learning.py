from itertools import pairwise

import numpy as np
import pytest

from ludo import Game
from ludo.bots.network import layout as network
from ludo.bots.network.compiled import OUTPUT
from ludo.bots.network.layout import DATA_FOLDER
from ludo.bots.search.compiled import networks_in
from ludo.training.learning import learn, new_learner, random_weights
from tests.training.playing import examples_from


def test_the_gradient_is_that_of_the_cross_entropy():
    position = "red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 blue:5,27,54,57 turn:green"
    examples, _ = examples_from(Game.from_position(position, "stars"), 1)
    target = examples.targets[0, :4] = [0.7, 0.1, 0.2, 0]
    random = np.random.default_rng(1)
    # Trained weights, since those of a new network leave many units so near zero that a nudge flips them.
    learner = new_learner(networks_in(DATA_FOLDER)[network.HOUSE].copy())

    def loss():
        learn(learner, examples.inputs, examples.targets, np.arange(1), 0.0)
        return -np.dot(target, np.log(learner.layers[OUTPUT, :4]))

    loss()
    weights, gradient = learner.weights.copy(), learner.gradient.copy()
    parts = [
        getattr(network, f"{part}_WEIGHTS") for part in ("FACT", "TRAIT", "GATE", "TRUNK", "HEAD", "OUTPUT")
    ]
    for first, end in pairwise([*parts, len(weights)]):
        nudge = np.zeros_like(weights)
        nudge[first:end] = (0.01 if first == network.GATE_WEIGHTS else 0.0001) * random.normal(
            size=nudge[first:end].shape
        )
        losses = []
        for sign in (1, -1):
            learner.weights[:] = weights + sign * nudge
            losses.append(loss())
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.05), first


def test_a_new_network_learns_what_the_shipped_one_knows():
    examples, end = examples_from(Game(2, seed=5), 512)
    learner = new_learner(random_weights(np.random.default_rng(1)))
    order = np.resize(np.arange(end), 5120)
    errors = [learn(learner, examples.inputs, examples.targets, order, 0.0005) for _ in range(8)]
    assert errors[-1] < errors[0] / 4
