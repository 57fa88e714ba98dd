"""Picks where games are played: compiled, in this process, or in workers. The games are the same in each."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext

from ludo.arena.match import Match, Play
from ludo.arena.plain import PlainPlay
from ludo.arena.workers import WorkerPlay
from ludo.compiled import can_compile
from ludo.core.boards import Board
from ludo.core.color import seat_players
from ludo.core.rules import board_for

# Rough costs, which only need to be right within a few times. A plain game's is the sum of its seats'.
_SECONDS_FOR_A_FIXED_BOT = 0.0015
_SECONDS_FOR_A_SEARCH = {"hard": 0.06, "expert": 0.8}
_SECONDS_TO_START_WORKERS = 0.5
_SECONDS_TO_LOAD = 1.0
_SECONDS_TO_COMPILE = {"fixed": 6.0, "search": 20.0}

LOOPS = {"fixed": "ludo.compiled.loop.play_fixed_games", "search": "ludo.arena.search_loop._play"}

# For each compiled loop, the plain play that this process has done for want of it. Many short runs add up.
_plain_seconds: dict[tuple[str, Board], float] = defaultdict(float)


def way_to_play(match: Match, seats: int, games: int) -> AbstractContextManager[Play]:
    if not all(entrant.is_built_in for entrant in match.entrants):
        return WorkerPlay(match)
    names = [entrant.attribute for entrant in match.entrants]
    at_each_seat = sum(_SECONDS_FOR_A_SEARCH.get(name, _SECONDS_FOR_A_FIXED_BOT) for name in names) / len(
        names
    )
    seconds = games * seats * at_each_seat
    if can_compile() and not match.keeps_records and (play := _compiled_if_quicker(match, seats, seconds)):
        return nullcontext(play)
    return nullcontext(PlainPlay(match)) if seconds < _SECONDS_TO_START_WORKERS else WorkerPlay(match)


def _compiled_if_quicker(match: Match, seats: int, plain_seconds: float) -> Play | None:
    needs_search = any(entrant.attribute in _SECONDS_FOR_A_SEARCH for entrant in match.entrants)
    kind = "search" if needs_search else "fixed"
    board = board_for(match.rules, seat_players(seats))
    _plain_seconds[kind, board] += plain_seconds
    if _plain_seconds[kind, board] < _SECONDS_TO_LOAD:
        return None
    from ludo.compiled.cache import is_cached  # It would slow the start of every worker.

    if _plain_seconds[kind, board] < _SECONDS_TO_COMPILE[kind] and not is_cached(LOOPS[kind], board):
        return None
    from ludo.arena.compiled import compiled_play

    return compiled_play(match, seats, needs_search)
