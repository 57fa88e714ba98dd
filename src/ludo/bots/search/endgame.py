"""The table of solved endgames: two players sitting opposite under `classic`, with two pawns left each.

`table[pair_index(roller), pair_index(rival)] / CERTAIN` is the roller's chance under perfect play.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from ludo.bots.network.features import STEPS, rule_flags
from ludo.bots.network.layout import read_data, write_data
from ludo.core.boards.board import LAST_STEP, MOST_SEATS
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import RACING, SLOTS, TURN, State, Switches

# Stored with the table. A change to `pair_index`, CERTAIN or its stored form calls for a new one.
TABLE_VERSION = 2

PAIRS = STEPS * (STEPS + 1) // 2
CERTAIN = 0xFFFF

_TABLE_FILE = "endgames.gz"


class StoredTable:
    """Looks chances up in the table as it is stored, which is read only if one is wanted.

    Neighbours are alike, so each is kept as its difference from the one before in its row: all the high
    bytes, and then all the low. That packs far smaller.
    """

    def __init__(self, read: Callable[[], bytes]) -> None:
        self._read = read

    @cached_property
    def _bytes(self) -> bytes:
        return self._read()

    def __getitem__(self, pairs: tuple[int, int]) -> int:
        row, column = pairs
        high, low = (sum(self._bytes[at : at + column + 1]) for at in (PAIRS * row, PAIRS * (PAIRS + row)))
        return (high << 8) + low & CERTAIN


def read_table(folder: Path) -> bytes:
    """In the form that `StoredTable` describes."""
    return read_data(folder / _TABLE_FILE, TABLE_VERSION)


def write_table(folder: Path, table: bytes) -> None:
    write_data(folder / _TABLE_FILE, TABLE_VERSION, table)


def pair_index(state: State, seat: int) -> int:
    """The number of the pair of steps on which a seat's two hindmost pawns stand."""
    behind, ahead = state[SLOTS * seat], state[SLOTS * seat + 1]
    return ahead * (ahead + 1) // 2 + behind


def is_solved(state: State, switches: Switches) -> bool:
    seat = state[TURN]
    opposite = partner_of(switches.board, seat)
    return (
        switches.board.seats < MOST_SEATS
        and state[RACING] == 1 << seat | 1 << opposite
        and state[SLOTS * seat + 2] == LAST_STEP
        and state[SLOTS * opposite + 2] == LAST_STEP
        and rule_flags(switches) == 0
    )


def solved_chance(table: Any, state: State, switches: Switches) -> float:
    """The chance of the seat that is about to roll, in a position that `is_solved`."""
    rival = partner_of(switches.board, state[TURN])
    return float(table[pair_index(state, state[TURN]), pair_index(state, rival)] / CERTAIN)
