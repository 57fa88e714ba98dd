"""A tournament evening as it was drawn. Its points follow from the tables' outcomes.

It is stored field for field, and must always load: a new field needs a default, and none is ever renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ludo.core.color import COLORS, Color
from ludo.core.rules import Rules, switches_of

LEAST_ENTRANTS = 4
MOST_ENTRANTS = 64
MOST_ROUNDS = 12

# Who sits with whom in one round.
Grouping = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class DrawnTable:
    game: str
    members: Mapping[Color, str]


@dataclass(frozen=True, slots=True)
class Round:
    at: float
    is_final: bool
    tables: tuple[DrawnTable, ...]


@dataclass(frozen=True, slots=True)
class Evening:
    number: int
    at: float
    rules: str
    round_count: int  # without the final
    table_size: int
    has_final: bool
    turn_seconds: int | None
    entrants: tuple[str, ...]  # in the order of the lot, late arrivals last
    left: frozenset[str] = frozenset()
    rounds: tuple[Round, ...] = ()
    plan: tuple[Grouping, ...] = ()  # the rounds to come, for as long as nobody comes or goes
    is_over: bool = False
    on_boards: bool = False  # real ones, so nobody sits at its tables' games

    @property
    def present(self) -> list[str]:
        return [member for member in self.entrants if member not in self.left]

    @property
    def least_seats(self) -> int:
        """Teams need a full table, which bots make up."""
        return self.table_size if switches_of(Rules(self.rules), COLORS[: self.table_size]).teams else 0

    @property
    def games(self) -> list[str]:
        return [table.game for each in self.rounds for table in each.tables]

    @property
    def current_tables(self) -> tuple[DrawnTable, ...]:
        return self.rounds[-1].tables if self.rounds else ()

    @property
    def next_step(self) -> Literal["round", "final", "end"] | None:
        if self.is_over:
            return None
        if len(self.rounds) < self.round_count:
            return "round"
        return "final" if self.has_final and len(self.rounds) == self.round_count else "end"
