"""Plays games between built-in bots in compiled code, which frees the GIL for the other jobs."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ludo import bots
from ludo.arena.match import Match, Play, Played, Table
from ludo.compiled.loop import ROW_SIZE, Lineup, lineup_of, play_fixed_games
from ludo.compiled.schedule import WON

# These keep the rows of two threads off one cache line.
_SPARE_SLOTS = 16


def compiled_play(match: Match, seats: int, needs_search: bool) -> Play:
    """It is compiled by the time it is returned."""
    play_games: Callable[..., None] = play_fixed_games
    if needs_search:
        from ludo.arena.search_loop import play_games_with_search

        play_games = play_games_with_search

    @lru_cache(maxsize=1024)
    def lineup_at(table: Table) -> Lineup:
        return lineup_of([match.entrants[entrant].attribute for entrant in table], match.rules, bots.get)

    def play(table: Table, numbers: range) -> Played:
        row = np.zeros(ROW_SIZE + _SPARE_SLOTS, np.int64)
        outcomes = np.zeros((len(numbers), WON + len(table)), np.int64)
        play_games(row, lineup_at(table), np.uint64(match.seed), numbers.start, outcomes)
        return Played(outcomes, {})

    play(tuple(range(seats)), range(0))
    return play
