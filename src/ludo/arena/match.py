"""A match or a league as the processes that play it see it, and which bot is to blame when a game fails."""

import math
import mmap
import secrets
from collections.abc import Callable
from numbers import Real
from time import monotonic
from typing import NamedTuple

from ludo.arena.entrants import Entrant
from ludo.arena.results import Integers
from ludo.core.engine.dice import checked_seed
from ludo.core.errors import LudoError, SetupError, quoted
from ludo.core.rules import Rules

# A seed that is picked for the user is short enough to type, and for any JSON reader to keep exact.
_PICKED_SEEDS = 10**9

# The entrants at one table, each by its place among the match's. See `compiled.schedule` for their seats.
Seated = tuple[int, ...]

LOADING = -1  # in place of a game's number
SECONDS_TO_LOAD = 20.0  # at least, under a time limit


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    keeps_records: bool = False
    lost_by: int | None = None  # the one entrant whose lost games are all the records kept
    time_limit: float | None = None
    games_in_round: int | None = None  # at each of a league's tables

    def when(self, number: int) -> str:
        """Which game, for an error message. A league names the round, since it numbers all tables' games."""
        unit, size = ("round", self.games_in_round) if self.games_in_round else ("game", 1)
        return f"in {unit} {number // size + 1} of seed {self.seed}"


class Played(NamedTuple):
    """A chunk of games: a line of outcomes for each (see `compiled.schedule`), and records by number."""

    outcomes: Integers
    records: dict[int, str]


# Plays the games of these numbers at a table. Any number of threads may call it at once.
Play = Callable[[Seated, range], Played]


def picked_seed(seed: int | None) -> int:
    return secrets.randbelow(_PICKED_SEEDS) if seed is None else checked_seed(seed)


def checked_time_limit(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise SetupError(f"a time limit is a number of seconds above 0, not {quoted(seconds)}")
    return float(seconds)


class FaultError(Exception):
    """A match ends with its `error`, and a league goes on. A fatal one killed a process, or will recur."""

    def __init__(self, entrant: int, error: LudoError, is_fatal: bool = False) -> None:
        super().__init__(entrant, error, is_fatal)
        self.entrant, self.error, self.is_fatal = entrant, error, is_fatal


class Call(NamedTuple):
    entrant: int
    number: int
    seconds: float

    def when(self, match: Match) -> str:
        return "while loading" if self.number == LOADING else match.when(self.number)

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
