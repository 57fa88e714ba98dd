"""Plays a match between built-in bots in compiled code, which frees the GIL for the other jobs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ludo import bots
from ludo.arena.match import Match, Played
from ludo.core.rules import switches_of
from ludo.sim.loop import ROW_SIZE, THINKER, integers, kinds_of, play_fixed_games
from ludo.sim.schedule import WON, seatings


def compiled_play(match: Match) -> Callable[[range], Played]:
    """A function that any number of threads may call at once. It is compiled by the time it is returned."""
    names = [entrant.name for entrant in match.entrants]
    kinds = kinds_of(names, bots.get)
    play_games: Callable[..., Any] = play_fixed_games
    if max(kinds) >= THINKER:
        from ludo.arena.strong import play_strong_games

        play_games = play_strong_games
    schedule = integers(seatings(len(names), match.rules))
    switches, seed = switches_of(match.rules), np.uint64(match.seed)

    def play(numbers: range) -> Played:
        outcomes = np.zeros((len(numbers), WON + len(names)), np.int64)
        play_games(np.zeros(ROW_SIZE, np.int64), switches, schedule, kinds, seed, numbers.start, outcomes)
        return Played(outcomes, [])

    play(range(0))
    return play
