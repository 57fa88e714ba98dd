"""The network in compiled code. `layout` describes it. Its layers are rows too, as its weights are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.network import features, layout, plain
from ludo.bots.network.features import (
    CONTENDERS,
    COUNT_LINE,
    FACT_COUNT,
    FACT_LINE,
    INPUTS_SHAPE,
    MOST_STACKS,
    OWN_TRAITS,
    RACERS,
    STACK_COUNT,
    STACK_GATE,
    STACK_SEAT,
    STACK_TRAITS,
    Inputs,
    encode,
    key_of,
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
    WIDTH,
    network_for,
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
from ludo.compiled.board_type import board_of
from ludo.compiled.jit import compiled_form_of, jitable, jitable_module, pointer_to, subroutine
from ludo.core.boards.board import MOST_SEATS

# Where each layer's activity is left.
STACKS = 0
POOLS = STACKS + MOST_STACKS
TRUNK = POOLS + MOST_SEATS
HEAD = TRUNK + TRUNK_ROWS
OUTPUT = HEAD + 1  # a lane for each seat, counted from the mover
LAYER_ROWS = OUTPUT + 1

_MEMORY_BITS = 11


class Evaluator(NamedTuple):
    networks: Floats
    inputs: Inputs
    layers: Floats
    # What the network said of recent positions, since a search meets many again.
    memory_keys: NDArray[np.uint64]
    memory: Floats


def new_evaluator(networks: Floats) -> Evaluator:
    return Evaluator(
        networks,
        np.zeros(INPUTS_SHAPE, np.uint16),
        aligned_zeros(LAYER_ROWS),
        np.zeros(1 << _MEMORY_BITS, np.uint64),
        np.zeros((1 << _MEMORY_BITS, MOST_SEATS), np.float32),
    )


@compiled_form_of(features.neighbor_trait)
def _neighbor_trait(board, teams, place, other_place):  # type: ignore[no-untyped-def]
    value = board_of(board)
    places = value.seats * features.STEPS
    # Past its cache, which would keep every entry.
    trait = np.vectorize(lambda *where: features.neighbor_trait.__wrapped__(value, *map(int, where)))
    traits = np.fromfunction(trait, (2, places, places), dtype=int).astype(np.uint16)
    return lambda board, teams, place, other_place: traits[teams, place, other_place]


@compiled_form_of(features.clear_steps)
def _clear_steps():  # type: ignore[no-untyped-def]
    steps = np.array(features.clear_steps())
    return lambda: pointer_to(steps)


jitable_module(features, subroutines=(encode,))
jitable_module(layout)


@compiled_form_of(plain.appraise)
def _appraise(state, switches, evaluator, chances):  # type: ignore[no-untyped-def]
    def appraise(state, switches, evaluator, chances):  # type: ignore[no-untyped-def]
        key = key_of(state, switches)
        line = key >> 64 - _MEMORY_BITS
        if evaluator.memory_keys[line] != key:
            encode(state, switches, evaluator.inputs)
            forward(evaluator.networks[network_for(state, switches)], evaluator.inputs, evaluator.layers)
            evaluator.memory_keys[line] = key
            for seat in range(switches.board.seats):
                evaluator.memory[line, seat] = evaluator.layers[OUTPUT, seat]
        for seat in range(switches.board.seats):
            chances[seat] = evaluator.memory[line, seat]

    return appraise


@subroutine
def forward(weights: Floats, inputs: Inputs, layers: Floats) -> None:
    """Leave the chances in `layers[OUTPUT]`."""
    _pool_stacks(weights, inputs, layers)
    for row in range(TRUNK_ROWS):
        trunk = _sum_facts(weights, inputs, row)
        for seat in range(MOST_SEATS):
            if inputs[COUNT_LINE, RACERS] >> seat & 1:
                trunk = trunk + _weigh(
                    weights, TRUNK_WEIGHTS + WIDTH * (MOST_SEATS * row + seat), layers, POOLS + seat
                )
        store(layers, TRUNK + row, where_positive(trunk, trunk))
    head = load(weights, HEAD_BIAS)
    for row in range(TRUNK_ROWS):
        head = head + _weigh(weights, HEAD_WEIGHTS + WIDTH * row, layers, TRUNK + row)
    store(layers, HEAD, where_positive(head, head))
    _softmax(weights, inputs[COUNT_LINE, CONTENDERS], layers)


@jitable
def _pool_stacks(weights: Floats, inputs: Inputs, layers: Floats) -> None:
    for seat in range(MOST_SEATS):
        store(layers, POOLS + seat, spread(0))
    context = _sum_facts(weights, inputs, TRUNK_ROWS)
    stacks = inputs[COUNT_LINE, STACK_COUNT]
    for stack in range(stacks):
        traits = context
        for column in range(STACK_TRAITS, STACK_TRAITS + OWN_TRAITS + stacks):
            traits = traits + load(weights, TRAIT_WEIGHTS + inputs[stack, column])
        activity = where_positive(traits, traits)
        store(layers, STACKS + stack, activity)
        pool = POOLS + inputs[stack, STACK_SEAT]
        store(
            layers,
            pool,
            load(layers, pool) + activity * load(weights, GATE_WEIGHTS + inputs[stack, STACK_GATE]),
        )


@jitable
def _sum_facts(weights: Floats, inputs: Inputs, row: int) -> Vector:
    facts = spread(0)
    for column in range(inputs[COUNT_LINE, FACT_COUNT]):
        facts = facts + load(weights, FACT_WEIGHTS + FACT_ROWS * inputs[FACT_LINE, column] + row)
    return facts


@jitable
def _weigh(weights: Floats, first: int, layers: Floats, row: int) -> Vector:
    """`layers[row] @ weights[first : first + WIDTH]`, in four sums that the processor runs side by side."""
    a = b = c = d = spread(0)
    for lane in range(0, WIDTH, 4):
        a = a + spread(layers[row, lane]) * load(weights, first + lane)
        b = b + spread(layers[row, lane + 1]) * load(weights, first + lane + 1)
        c = c + spread(layers[row, lane + 2]) * load(weights, first + lane + 2)
        d = d + spread(layers[row, lane + 3]) * load(weights, first + lane + 3)
    return (a + b) + (c + d)


@jitable
def _softmax(weights: Floats, contenders: int, layers: Floats) -> None:
    head = load(layers, HEAD)
    highest = -math.inf
    for seat in range(MOST_SEATS):
        score = total(head * load(weights, OUTPUT_WEIGHTS + seat)) if contenders >> seat & 1 else -math.inf
        layers[OUTPUT, seat] = score
        highest = max(highest, score)
    odds = 0.0
    for seat in range(MOST_SEATS):
        layers[OUTPUT, seat] = math.exp(layers[OUTPUT, seat] - highest) if contenders >> seat & 1 else 0.0
        odds += layers[OUTPUT, seat]
    for seat in range(MOST_SEATS):
        layers[OUTPUT, seat] /= odds
