"""The table of solved endgames: two players sitting opposite under `classic`, with two pawns left each.

`table[pair_index(roller), pair_index(rival)] / CERTAIN` is the roller's chance under perfect play.
"""

import numpy as np
from numpy.typing import NDArray

from ludo.bots.features import STEPS, rule_flags
from ludo.compiled.jit import jitable
from ludo.core.boards.cross import FINISH
from ludo.core.engine.moves import partner_of
from ludo.core.engine.state import RACING, SLOTS, TURN, State, Switches

Table = NDArray[np.uint16]

# Stored with the table. A change to `pair_index` or CERTAIN calls for a new one, and for solving it again.
TABLE_VERSION = 1

PAIRS = STEPS * (STEPS + 1) // 2
CERTAIN = 0xFFFF


@jitable
def pair_index(state: State, seat: int) -> int:
    """The number of the pair of steps on which a seat's two hindmost pawns stand."""
    behind, ahead = state[SLOTS * seat], state[SLOTS * seat + 1]
    return ahead * (ahead + 1) // 2 + behind


@jitable
def is_solved(state: State, switches: Switches) -> bool:
    seat = state[TURN]
    opposite = partner_of(seat)
    return (
        state[RACING] == 1 << seat | 1 << opposite
        and state[SLOTS * seat + 2] == FINISH
        and state[SLOTS * opposite + 2] == FINISH
        and rule_flags(switches) == 0
    )


@jitable
def solved_chance(table: Table, state: State) -> float:
    """The chance of the seat that is about to roll, in a position that `is_solved`."""
    return float(table[pair_index(state, state[TURN]), pair_index(state, partner_of(state[TURN]))] / CERTAIN)
