"""Puts dead units back to work: those whose ReLU is almost never on, and which therefore cannot learn.

Each becomes a copy of a live unit, and the two share that unit's outgoing weights at random. The network's
chances stay as they were, and the pair drift apart as it learns.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ludo.bots.network.compiled import HEAD, STACKS, TRUNK
from ludo.bots.network.features import COUNT_LINE, STACK_COUNT, Inputs
from ludo.bots.network.layout import (
    FACT_ROWS,
    FACT_WEIGHTS,
    HEAD_BIAS,
    HEAD_WEIGHTS,
    OUTPUT_WEIGHTS,
    TRAIT_WEIGHTS,
    TRUNK_ROWS,
    TRUNK_WEIGHTS,
    WIDTH,
)
from ludo.bots.network.vectors import Floats
from ludo.core.boards.board import MOST_SEATS
from ludo.training.learning import learn, new_learner

_LEAST_ACTIVITY = 0.003  # the share of inputs for which a live unit is on

# Views of a unit's incoming weights, and of its outgoing ones.
Unit = tuple[Sequence[Floats], Floats]


def revive(weights: Floats, inputs: Inputs, random: Generator) -> int:
    """Change `weights` in place, judging by a sample of `inputs`. Returns how many units were dead."""
    revived = 0
    for units, activity in zip(_layers_of(weights), activity_of(weights, inputs), strict=True):
        live = np.flatnonzero(activity >= _LEAST_ACTIVITY)
        dead = np.flatnonzero(activity < _LEAST_ACTIVITY)
        for unit, model in zip(dead, np.resize(random.permutation(live), len(dead)), strict=True):
            _split(units[model], units[unit], random)
        revived += len(dead)
    return revived


def activity_of(weights: Floats, inputs: Inputs) -> list[Floats]:
    """How often each unit is on: of the stacks' layer, the trunk and the head."""
    learner, targets = new_learner(weights), np.zeros((len(inputs), MOST_SEATS))
    stacks, trunk, head = [], [], []
    for example in range(len(inputs)):
        learn(learner, inputs, targets, np.array([example]), 0.0)  # Less than a batch changes no weight.
        is_on = learner.layers > 0
        stacks.append(is_on[STACKS : STACKS + inputs[example, COUNT_LINE, STACK_COUNT]])
        trunk.append(is_on[TRUNK:HEAD].ravel())
        head.append(is_on[HEAD])
    return [np.vstack(layer).mean(axis=0) for layer in (stacks, trunk, head)]


def _layers_of(weights: Floats) -> list[list[Unit]]:
    facts = weights[FACT_WEIGHTS:TRAIT_WEIGHTS].reshape(-1, FACT_ROWS, WIDTH)
    traits_and_gates = weights[TRAIT_WEIGHTS:TRUNK_WEIGHTS]
    trunk = weights[TRUNK_WEIGHTS:HEAD_WEIGHTS].reshape(TRUNK_ROWS, MOST_SEATS, WIDTH, WIDTH)
    head_and_bias, output = weights[HEAD_WEIGHTS : HEAD_BIAS + 1], weights[OUTPUT_WEIGHTS:]
    lanes = range(WIDTH)
    return [
        [((facts[:, TRUNK_ROWS, lane], traits_and_gates[:, lane]), trunk[:, :, lane]) for lane in lanes],
        [
            ((facts[:, row, lane], trunk[row, :, :, lane]), head_and_bias[WIDTH * row + lane])
            for row in range(TRUNK_ROWS)
            for lane in lanes
        ],
        [((head_and_bias[:, lane],), output[:, lane]) for lane in lanes],
    ]


def _split(model: Unit, copy: Unit, random: Generator) -> None:
    (model_in, model_out), (copy_in, copy_out) = model, copy
    for source, target in zip(model_in, copy_in, strict=True):
        target[...] = source
    copy_out[...] = model_out * random.uniform(-0.25, 1.25, model_out.shape)
    model_out -= copy_out
