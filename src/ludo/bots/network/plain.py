"""The network on the standard library alone: slower than compiled, but ready at once, and anywhere.

A row of weights is held as one big integer, with a lane of 64 bits for each number in fixed point. Adding two
rows, or scaling one, is then a single operation, which makes this several times quicker than lists of floats.
"""

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import add, mul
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
_TRUNK_BITS = _ROW_BITS * TRUNK_ROWS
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


class _Rows(dict[int, Any]):
    """Most rows are never asked for, so each is unpacked on first use. A hit is quicker than `cache`'s."""

    def __init__(self, read: Callable[[int], Any]) -> None:
        self._read = read

    def __missing__(self, key: int) -> Any:
        row = self[key] = self._read(key)
        return row


class _Network:
    def __init__(self, name: str) -> None:
        self._stored = read_weights(DATA_FOLDER, name)
        self._numbers = _Rows(self._read_row)
        self._traits = _Rows(lambda trait: self._joined([TRAIT_WEIGHTS + trait]))
        self._facts = _Rows(lambda fact: self._joined(_run(FACT_WEIGHTS + FACT_ROWS * fact, FACT_ROWS)))
        self._from_pool = _Rows(self._read_trunk)
        self._from_trunk = [self._joined([row]) for row in _run(HEAD_WEIGHTS, WIDTH * TRUNK_ROWS)]
        self._head_bias = self._joined([HEAD_BIAS]) << _POINT

    def forward(self, inputs: Sequence[Sequence[int]]) -> list[float]:
        counts = inputs[COUNT_LINE]
        facts = sum(map(self._facts.__getitem__, inputs[FACT_LINE][: counts[FACT_COUNT]]))
        # The last row speaks to the stacks. Rounding pays back what the rows below have borrowed from it.
        context = facts + (1 << _TRUNK_BITS - 1) >> _TRUNK_BITS
        trunk = facts - (context << _TRUNK_BITS) << _POINT
        for seat, pool in self._pools(inputs, context).items():
            if counts[RACERS] >> seat & 1:
                trunk += _weighed([value >> _POINT for value in pool], self._from_pool[seat])
        head = self._head_bias + _weighed(_active(trunk, TRUNK_ROWS, _POINT), self._from_trunk)
        activity = _active(head, 1, _POINT)
        scores = [
            sum(map(mul, activity, self._numbers[OUTPUT_WEIGHTS + seat])) / (1 << 2 * _POINT)
            if counts[CONTENDERS] >> seat & 1
            else -math.inf
            for seat in range(MOST_SEATS)
        ]
        top = max(scores)
        odds = [math.exp(score - top) for score in scores]
        total = sum(odds)
        return [each / total for each in odds]

    def _pools(self, inputs: Sequence[Sequence[int]], context: int) -> dict[int, Iterable[int]]:
        """Each is a chain of iterators, so that its lanes are worked out in one loop, and none in Python."""
        stacks, trait_row = inputs[COUNT_LINE][STACK_COUNT], self._traits.__getitem__
        pools: dict[int, Iterable[int]] = {}
        for line in inputs[:stacks]:
            traits = sum(map(trait_row, line[STACK_TRAITS : STACK_TRAITS + OWN_TRAITS + stacks]), context)
            gated = map(mul, _active(traits, 1, 0), self._numbers[GATE_WEIGHTS + line[STACK_GATE]])
            seat = line[STACK_SEAT]
            pools[seat] = map(add, pools[seat], gated) if seat in pools else gated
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


def _weighed(values: Sequence[int], rows: Iterable[int]) -> int:
    """Most values are zero, and are skipped."""
    return sum(map(mul, filter(None, values), compress(rows, values)))


def _active(packed: int, rows: int, shift: int) -> tuple[int, ...]:
    """The lanes, with zero for those below it. A product is shifted, to bring its point back."""
    layout, signs = _form(rows)
    # A lane below zero has borrowed from the next one. Adding the sign bits pays that back.
    raised = packed + signs
    positive = raised & signs
    kept = raised & positive - (positive >> _LANE_BITS - 1 - shift)
    return layout.unpack((kept >> shift).to_bytes(layout.size, "little"))


@cache
def _form(rows: int) -> tuple[struct.Struct, int]:
    """The layout of so many rows, and the sign bit of each lane."""
    signs = sum(1 << bit for bit in range(_LANE_BITS - 1, _ROW_BITS * rows, _LANE_BITS))
    return struct.Struct(f"<{WIDTH * rows}q"), signs


def _packed(lanes: Sequence[int]) -> int:
    layout, signs = _form(len(lanes) // WIDTH)
    return (int.from_bytes(layout.pack(*lanes), "little") ^ signs) - signs
