"""The value network: each seat's chance of being the next to finish.

Every stack sums its traits into a small layer of its own, which is scaled by a gate for its step (so that
a risk weighs as much as the pawn at risk) and added to its seat's pool. The four pools and the facts feed
two more layers and a softmax. Weights and layers are both arrays of rows, `vectors.WIDTH` wide.
"""

import math

from ludo.bots import features
from ludo.bots.features import (
    CONTENDERS,
    COUNT_LINE,
    FACT_COUNT,
    FACT_LINE,
    MOST_STACKS,
    OWN_TRAITS,
    RACERS,
    STACK_COUNT,
    STACK_GATE,
    STACK_SEAT,
    STACK_TRAITS,
    Inputs,
)
from ludo.bots.vectors import WIDTH, Floats, Vector, load, spread, store, total, where_positive
from ludo.compiled.jit import jitable, subroutine
from ludo.core.boards.cross import SEATS

# A network each for `classic` between two, `classic` among more, and all other rules.
NETWORK_NAMES = ("duel", "crowd", "house")
DUEL, CROWD, HOUSE = range(len(NETWORK_NAMES))

TRUNK_ROWS = 3
FACT_ROWS = TRUNK_ROWS + 1  # A fact speaks to the trunk, and with its last row to every stack.

# Where each part of the weights begins.
FACT_WEIGHTS = 0
TRAIT_WEIGHTS = FACT_WEIGHTS + FACT_ROWS * features.FACTS
GATE_WEIGHTS = TRAIT_WEIGHTS + features.TRAITS
TRUNK_WEIGHTS = GATE_WEIGHTS + features.GATES  # + WIDTH * (SEATS * trunk row + seat) + lane
HEAD_WEIGHTS = TRUNK_WEIGHTS + WIDTH * SEATS * TRUNK_ROWS  # + WIDTH * trunk row + lane
HEAD_BIAS = HEAD_WEIGHTS + WIDTH * TRUNK_ROWS
OUTPUT_WEIGHTS = HEAD_BIAS + 1  # + seat
WEIGHT_ROWS = OUTPUT_WEIGHTS + SEATS

# Where each layer's activity is left.
STACKS = 0
POOLS = STACKS + MOST_STACKS
TRUNK = POOLS + SEATS
HEAD = TRUNK + TRUNK_ROWS
OUTPUT = HEAD + 1  # a lane for each seat, counted from the mover
LAYER_ROWS = OUTPUT + 1


@subroutine
def forward(weights: Floats, inputs: Inputs, layers: Floats) -> None:
    """Leave the chances in `layers[OUTPUT]`."""
    _pool_stacks(weights, inputs, layers)
    for row in range(TRUNK_ROWS):
        trunk = _sum_facts(weights, inputs, row)
        for seat in range(SEATS):
            if inputs[COUNT_LINE, RACERS] >> seat & 1:
                trunk = trunk + _weigh(
                    weights, TRUNK_WEIGHTS + WIDTH * (SEATS * row + seat), layers, POOLS + seat
                )
        store(layers, TRUNK + row, where_positive(trunk, trunk))
    head = load(weights, HEAD_BIAS)
    for row in range(TRUNK_ROWS):
        head = head + _weigh(weights, HEAD_WEIGHTS + WIDTH * row, layers, TRUNK + row)
    store(layers, HEAD, where_positive(head, head))
    _softmax(weights, inputs[COUNT_LINE, CONTENDERS], layers)


@jitable
def _pool_stacks(weights: Floats, inputs: Inputs, layers: Floats) -> None:
    for seat in range(SEATS):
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
    for seat in range(SEATS):
        score = total(head * load(weights, OUTPUT_WEIGHTS + seat)) if contenders >> seat & 1 else -math.inf
        layers[OUTPUT, seat] = score
        highest = max(highest, score)
    odds = 0.0
    for seat in range(SEATS):
        layers[OUTPUT, seat] = math.exp(layers[OUTPUT, seat] - highest) if contenders >> seat & 1 else 0.0
        odds += layers[OUTPUT, seat]
    for seat in range(SEATS):
        layers[OUTPUT, seat] /= odds
