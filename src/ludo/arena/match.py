"""A match as the processes that play it see it."""

from typing import NamedTuple

from ludo.arena.entrants import Entrant
from ludo.arena.results import Integers
from ludo.core.rules import Rules


class Match(NamedTuple):
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    keeps_records: bool = False


class Played(NamedTuple):
    """A stretch of games: a line of outcomes for each (see `compiled.schedule`), and any records."""

    outcomes: Integers
    records: list[str]
