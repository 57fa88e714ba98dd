"""Plays a match between built-in bots in compiled code, which frees the GIL for the other jobs."""

from collections.abc import Callable

import numpy as np

from ludo import bots
from ludo.arena.match import Match, Played
from ludo.compiled.loop import ROW_SIZE, lineup_of, play_fixed_games
from ludo.compiled.schedule import WON

# These keep the rows of two threads off one cache line.
_SPARE_SLOTS = 16


def compiled_play(match: Match) -> Callable[[range], Played]:
    """A function that any number of threads may call at once. It is compiled by the time it is returned."""
    lineup = lineup_of([entrant.attribute for entrant in match.entrants], match.rules, bots.get)
    play_games: Callable[..., None] = play_fixed_games
    if lineup.needs_search:
        from ludo.arena.search_loop import play_games_with_search

        play_games = play_games_with_search

    def play(numbers: range) -> Played:
        row = np.zeros(ROW_SIZE + _SPARE_SLOTS, np.int64)
        outcomes = np.zeros((len(numbers), WON + len(match.entrants)), np.int64)
        play_games(row, lineup, np.uint64(match.seed), numbers.start, outcomes)
        return Played(outcomes, [])

    play(range(0))
    return play
