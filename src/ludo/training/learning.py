"""Fits a network to examples: the gradient of the cross-entropy, and Adam."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.network.compiled import HEAD, LAYER_ROWS, OUTPUT, POOLS, STACKS, TRUNK, forward
from ludo.bots.network.features import (
    CONTENDERS,
    COUNT_LINE,
    FACT_COUNT,
    FACT_LINE,
    OWN_TRAITS,
    RACERS,
    STACK_COUNT,
    STACK_GATE,
    STACK_SEAT,
    STACK_TRAITS,
    Inputs,
)
from ludo.bots.network.layout import (
    FACT_ROWS,
    FACT_WEIGHTS,
    GATE_WEIGHTS,
    HEAD_BIAS,
    HEAD_WEIGHTS,
    OUTPUT_WEIGHTS,
    TRAIT_WEIGHTS,
    TRUNK_ROWS,
    TRUNK_WEIGHTS,
    WEIGHT_ROWS,
    WIDTH,
)
from ludo.bots.network.vectors import (
    Floats,
    Vector,
    aligned_zeros,
    load,
    spread,
    store,
    total,
    where_positive,
)
from ludo.compiled.jit import compiled, jitable, subroutine
from ludo.core.boards.board import MOST_SEATS

Chances = NDArray[np.float64]

BATCH = 512
_MOMENTUM_KEPT = np.float32(0.9)
_SQUARES_KEPT = np.float32(0.998)
_TINY = np.float32(1e-12)  # keeps unused weights' averages clear of denormal numbers, which are slow
_EPSILON = np.float32(1e-4)
_DECAY = np.float32(0.01)


class Learner(NamedTuple):
    weights: Floats
    momentum: Floats
    squares: Floats
    gradient: Floats
    layers: Floats
    slopes: Floats  # of the loss, by each row of `layers`


def new_learner(weights: Floats) -> Learner:
    """One that changes `weights` in place."""
    momentum, squares, gradient = aligned_zeros(3, WEIGHT_ROWS)
    layers, slopes = aligned_zeros(2, LAYER_ROWS)
    return Learner(weights, momentum, squares, gradient, layers, slopes)


def random_weights(random: np.random.Generator) -> Floats:
    weights = aligned_zeros(WEIGHT_ROWS)
    weights[:] = random.normal(0, 0.01, weights.shape)
    weights[GATE_WEIGHTS:TRUNK_WEIGHTS] = 1
    weights[TRUNK_WEIGHTS:] = random.normal(0, 0.12, weights[TRUNK_WEIGHTS:].shape)
    weights[HEAD_BIAS] = 0.1
    return weights


@compiled()
def learn(learner: Learner, inputs: Inputs, targets: Chances, order: NDArray[np.int64], rate: float) -> float:
    """One pass over the examples named in `order`. Returns the root of their mean squared error."""
    squared_error = 0.0
    for done in range(len(order)):
        example = order[done]
        squared_error += add_gradient(learner, inputs[example], targets[example])
        if (done + 1) % BATCH == 0:
            _descend(learner, np.float32(rate))
    return math.sqrt(squared_error / len(order))


@subroutine
def add_gradient(learner: Learner, inputs: Inputs, target: Chances) -> float:
    """Add one example to `learner.gradient`. Returns the squared error in the mover's chance."""
    weights, _, _, gradient, layers, slopes = learner
    forward(weights, inputs, layers)
    head, slope = load(layers, HEAD), spread(0)
    for seat in range(MOST_SEATS):
        if inputs[COUNT_LINE, CONTENDERS] >> seat & 1:
            error = spread(layers[OUTPUT, seat] - target[seat])
            _add(gradient, OUTPUT_WEIGHTS + seat, error * head)
            slope = slope + error * load(weights, OUTPUT_WEIGHTS + seat)
    head_slope = where_positive(head, slope)
    _add(gradient, HEAD_BIAS, head_slope)
    for row in range(POOLS, HEAD):
        store(slopes, row, spread(0))
    for row in range(TRUNK_ROWS):
        _unweigh(learner, HEAD_WEIGHTS + WIDTH * row, TRUNK + row, head_slope)
        slope = where_positive(load(layers, TRUNK + row), load(slopes, TRUNK + row))
        _add_to_facts(gradient, inputs, row, slope)
        for seat in range(MOST_SEATS):
            if inputs[COUNT_LINE, RACERS] >> seat & 1:
                _unweigh(learner, TRUNK_WEIGHTS + WIDTH * (MOST_SEATS * row + seat), POOLS + seat, slope)
    _unpool(learner, inputs)
    return float((layers[OUTPUT, 0] - target[0]) ** 2)


@jitable
def _add(rows: Floats, row: int, vector: Vector) -> None:
    store(rows, row, load(rows, row) + vector)


@jitable
def _add_to_facts(gradient: Floats, inputs: Inputs, row: int, slope: Vector) -> None:
    for column in range(inputs[COUNT_LINE, FACT_COUNT]):
        _add(gradient, FACT_WEIGHTS + FACT_ROWS * inputs[FACT_LINE, column] + row, slope)


@jitable
def _unweigh(learner: Learner, first: int, row: int, slope: Vector) -> None:
    """Back through `layers[row] @ weights[first : first + WIDTH]`."""
    for lane in range(WIDTH):
        _add(learner.gradient, first + lane, spread(learner.layers[row, lane]) * slope)
        learner.slopes[row, lane] += total(load(learner.weights, first + lane) * slope)


@jitable
def _unpool(learner: Learner, inputs: Inputs) -> None:
    context_slope = spread(0)
    stacks = inputs[COUNT_LINE, STACK_COUNT]
    for stack in range(stacks):
        gate = GATE_WEIGHTS + inputs[stack, STACK_GATE]
        activity = load(learner.layers, STACKS + stack)
        pool_slope = load(learner.slopes, POOLS + inputs[stack, STACK_SEAT])
        _add(learner.gradient, gate, pool_slope * activity)
        slope = where_positive(activity, pool_slope * load(learner.weights, gate))
        context_slope = context_slope + slope
        for column in range(STACK_TRAITS, STACK_TRAITS + OWN_TRAITS + stacks):
            _add(learner.gradient, TRAIT_WEIGHTS + inputs[stack, column], slope)
    _add_to_facts(learner.gradient, inputs, TRUNK_ROWS, context_slope)


@subroutine
def _descend(learner: Learner, rate: np.float32) -> None:
    weights, momentum, squares, gradient, _, _ = learner
    one = np.float32(1)
    for row in range(WEIGHT_ROWS):
        for lane in range(weights.shape[1]):
            slope = gradient[row, lane] + _TINY
            mean = _MOMENTUM_KEPT * momentum[row, lane] + (one - _MOMENTUM_KEPT) * slope
            square = _SQUARES_KEPT * squares[row, lane] + (one - _SQUARES_KEPT) * slope * slope
            weights[row, lane] -= rate * (mean / (np.sqrt(square) + _EPSILON) + _DECAY * weights[row, lane])
            momentum[row, lane], squares[row, lane], gradient[row, lane] = mean, square, 0
