"""The network on the standard library alone: slower than compiled, but ready at once, and anywhere.

A row of weights is held as one big integer, with a lane of 64 bits for each number in fixed point. Adding two
rows, or scaling one, is then a single operation, which makes this several times quicker than lists of floats.
"""

import math
import struct
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import Any

from ludo.bots.network.features import (
    CONTENDERS,
    COUNT_LINE,
    FACT_COUNT,
    FACT_LINE,
    INPUTS_SHAPE,
    OWN_TRAITS,
    RACERS,
    STACK_COUNT,
    STACK_GATE,
    STACK_SEAT,
    STACK_TRAITS,
    encode,
)
from ludo.bots.network.layout import (
    DATA_FOLDER,
    FACT_ROWS,
    FACT_WEIGHTS,
    GATE_WEIGHTS,
    HEAD_BIAS,
    HEAD_WEIGHTS,
    NETWORK_NAMES,
    OUTPUT_WEIGHTS,
    TRAIT_WEIGHTS,
    TRUNK_ROWS,
    TRUNK_WEIGHTS,
    WIDTH,
    network_for,
    read_weights,
)
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.state import State, Switches

_POINT = 24  # bits after it, which hold any half-precision weight exactly
_LANE_BITS = 64
_ROW_BITS = _LANE_BITS * WIDTH
_STORED_ROW = struct.Struct(f"<{WIDTH}e")
_POSITIONS_REMEMBERED = 1 << 11


def appraise(state: State, switches: Switches, evaluator: Any, chances: Any) -> None:
    """Fill `chances` by seats away from the mover. Compiled code has its own form, which uses `evaluator`."""
    chances[:] = _appraisal(tuple(state), switches)


@lru_cache(_POSITIONS_REMEMBERED)
def _appraisal(state: Any, switches: Switches) -> list[float]:
    lines, columns = INPUTS_SHAPE
    inputs = [[0] * columns for _ in range(lines)]
    encode(state, switches, inputs)
    return _network(NETWORK_NAMES[network_for(state, switches)]).forward(inputs)


class _Network:
    def __init__(self, name: str) -> None:
        self._stored = read_weights(DATA_FOLDER, name)
        # Most rows are never asked for, so each is unpacked on first use.
        self._numbers = cache(self._read_row)
        self._traits = cache(lambda trait: self._joined([TRAIT_WEIGHTS + trait]))
        self._fact = cache(lambda fact: self._joined(_run(FACT_WEIGHTS + FACT_ROWS * fact, FACT_ROWS)))
        self._from_pool = cache(self._read_trunk)
        self._from_trunk = [self._joined([row]) for row in _run(HEAD_WEIGHTS, WIDTH * TRUNK_ROWS)]
        self._head_bias = self._joined([HEAD_BIAS]) << _POINT

    def forward(self, inputs: Sequence[Sequence[int]]) -> list[float]:
        counts = inputs[COUNT_LINE]
        facts = _lanes(sum(map(self._fact, inputs[FACT_LINE][: counts[FACT_COUNT]])), FACT_ROWS)
        pools = self._pools(inputs, context=_packed(facts[-WIDTH:]))
        trunk = _packed(facts[:-WIDTH]) << _POINT
        for seat, pool in pools.items():
            if counts[RACERS] >> seat & 1:
                trunk += _weighed(pool, self._from_pool(seat))
        head = self._head_bias + _weighed(_active(trunk, TRUNK_ROWS), self._from_trunk)
        activity = [value >> _POINT for value in _active(head, 1)]
        scores = [
            sum(map(mul, activity, self._numbers(OUTPUT_WEIGHTS + seat))) / (1 << 2 * _POINT)
            if counts[CONTENDERS] >> seat & 1
            else -math.inf
            for seat in range(MOST_SEATS)
        ]
        odds = [math.exp(score - max(scores)) for score in scores]
        return [each / sum(odds) for each in odds]

    def _pools(self, inputs: Sequence[Sequence[int]], context: int) -> dict[int, list[int]]:
        stacks, nothing = inputs[COUNT_LINE][STACK_COUNT], [0] * WIDTH
        pools: dict[int, list[int]] = {}
        for line in inputs[:stacks]:
            traits = sum(map(self._traits, line[STACK_TRAITS : STACK_TRAITS + OWN_TRAITS + stacks]), context)
            gates, pool = self._numbers(GATE_WEIGHTS + line[STACK_GATE]), pools.get(line[STACK_SEAT], nothing)
            pools[line[STACK_SEAT]] = [
                so_far + value * gate if value > 0 else so_far
                for so_far, value, gate in zip(pool, _lanes(traits, 1), gates, strict=True)
            ]
        return pools

    def _read_row(self, row: int) -> list[int]:
        return [
            int(weight * (1 << _POINT))
            for weight in _STORED_ROW.unpack_from(self._stored, _STORED_ROW.size * row)
        ]

    def _read_trunk(self, seat: int) -> list[int]:
        """For each lane of a seat's pool, its weights into all of the trunk."""
        firsts = [TRUNK_WEIGHTS + WIDTH * (MOST_SEATS * row + seat) for row in range(TRUNK_ROWS)]
        return [self._joined(first + lane for first in firsts) for lane in range(WIDTH)]

    def _joined(self, rows: Iterable[int]) -> int:
        return _packed([weight for row in rows for weight in self._read_row(row)])


_network = cache(_Network)


def _run(first: int, count: int) -> range:
    return range(first, first + count)


def _weighed(products: Iterable[int], rows: Iterable[int]) -> int:
    """A product has twice the bits after its point, so each is brought back before it scales a row."""
    return sum((value >> _POINT) * row for value, row in zip(products, rows, strict=True) if value)


def _active(packed: int, rows: int) -> list[int]:
    return [value if value > 0 else 0 for value in _lanes(packed, rows)]


@cache
def _form(rows: int) -> tuple[struct.Struct, int]:
    """The layout of so many rows, and the sign bit of each lane."""
    signs = sum(1 << bit for bit in range(_LANE_BITS - 1, _ROW_BITS * rows, _LANE_BITS))
    return struct.Struct(f"<{WIDTH * rows}q"), signs


def _packed(lanes: Sequence[int]) -> int:
    layout, signs = _form(len(lanes) // WIDTH)
    return (int.from_bytes(layout.pack(*lanes), "little") ^ signs) - signs


def _lanes(packed: int, rows: int) -> tuple[int, ...]:
    """A lane below zero has borrowed from the next one. Adding the sign bits pays that back."""
    layout, signs = _form(rows)
    return layout.unpack((packed + signs ^ signs).to_bytes(layout.size, "little"))
