"""A match or a league as the processes that play it see it."""

import math
import secrets
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple

from ludo.arena.entrants import Entrant
from ludo.arena.results import Integers
from ludo.core.engine.dice import checked_seed
from ludo.core.errors import SetupError, quoted
from ludo.core.rules import Rules

# A seed that is picked for the user is short enough to type, and for any JSON reader to keep exact.
_PICKED_SEEDS = 10**9

# The entrants at one table, each by its place among the match's. See `compiled.schedule` for their seats.
Table = tuple[int, ...]


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    keeps_records: bool = False
    lost_by: int | None = None  # the one entrant whose lost games are all the records kept
    time_limit: float | None = None
    games_in_round: int | None = None  # at each of a league's tables

    def occasion(self, number: int) -> str:
        """A table's own count of its games means nothing in a league, which numbers those of all tables."""
        unit, size = ("round", self.games_in_round) if self.games_in_round else ("game", 1)
        return f"in {unit} {number // size + 1} of seed {self.seed}"


class Played(NamedTuple):
    """A stretch of games: a line of outcomes for each (see `compiled.schedule`), and records by number."""

    outcomes: Integers
    records: dict[int, str]


# Plays the games of these numbers at a table. Any number of threads may call it at once.
Play = Callable[[Table, range], Played]


def picked_seed(seed: int | None) -> int:
    return secrets.randbelow(_PICKED_SEEDS) if seed is None else checked_seed(seed)


def checked_time_limit(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise SetupError(f"a time limit is a number of seconds above 0, not {quoted(seconds)}")
    return float(seconds)
