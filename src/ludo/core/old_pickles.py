"""Reads the integer state of a game that was pickled when a state had room for four seats."""

from collections.abc import Sequence

from ludo.core.engine.state import OCCUPIED, PAIRED, STATE_SIZE, TURN

FOUR_SEAT_SIZE = 37
# Where each part stood, and where it begins now.
_PARTS = ((range(16), 0), (range(16, 20), OCCUPIED), (range(20, 24), PAIRED), (range(24, 37), TURN))


def widened(old: Sequence[int]) -> list[int]:
    state = [0] * STATE_SIZE
    for part, first in _PARTS:
        state[first : first + len(part)] = old[part.start : part.stop]
    return state
