"""Tells which bot is to blame when a game cannot be finished."""

import mmap
from time import monotonic
from typing import NamedTuple

from ludo.arena.match import Match
from ludo.core.errors import LudoError

LOADING = -1  # in place of a game's number
SECONDS_TO_LOAD = 20.0  # at least, under a time limit


class FaultError(Exception):
    """A match ends with its `error`, and a league goes on. A grave one took a process, or will recur."""

    def __init__(self, entrant: int, error: LudoError, is_grave: bool = False) -> None:
        super().__init__(entrant, error, is_grave)
        self.entrant, self.error, self.is_grave = entrant, error, is_grave


class Call(NamedTuple):
    entrant: int
    number: int
    seconds: float

    def occasion(self, match: Match) -> str:
        return "while loading" if self.number == LOADING else match.occasion(self.number)

    def limit(self, match: Match) -> float | None:
        return match.time_limit and max(match.time_limit, SECONDS_TO_LOAD if self.number == LOADING else 0)


class Stopwatch:
    """Whose code a process is running, and since when.

    A worker keeps it in memory that its parent shares, and can read though the worker has hung or died.
    """

    SIZE = 3 * 8

    def __init__(self, memory: mmap.mmap | None = None) -> None:
        self._slots = memoryview(memory or bytearray(self.SIZE)).cast("d")

    def start(self, entrant: int, number: int) -> None:
        slots = self._slots
        slots[0] = entrant
        slots[1] = number
        slots[2] = monotonic()

    def stop(self) -> float:
        """Returns when it was started."""
        since, self._slots[2] = self._slots[2], 0.0
        return since

    def last_call(self) -> Call:
        """Its seconds are 0 if it has returned."""
        now, since = monotonic(), self._slots[2]
        entrant, number, still = self._slots
        return Call(int(entrant), int(number), now - since if since and since == still else 0)

    def close(self) -> None:
        self._slots.release()
