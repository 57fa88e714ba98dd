"""Picks where games are played: compiled, in this process, or in workers. The games are the same in each."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext, suppress

from ludo.arena.match import Match, Play
from ludo.arena.plain import PlainPlay
from ludo.arena.workers import WorkerPlay
from ludo.compiled import can_compile
from ludo.core.color import seat_players
from ludo.core.rules import board_for

# Rough costs, which only need to be right within a few times. A plain game's is the sum of its seats'.
_SECONDS_FOR_A_FIXED_BOT = 0.0015
_SECONDS_FOR_A_SEARCH = {"hard": 0.06, "expert": 0.8}
_SECONDS_TO_START_WORKERS = 0.5
_SECONDS_TO_LOAD = 1.0
_SECONDS_TO_COMPILE = {"fixed": 6.0, "search": 20.0}

# For each compiled loop, the plain play that this process has done for want of it. Many short runs add up.
_plain_seconds: dict[str, float] = defaultdict(float)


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
    loop = f"{board_for(match.rules, seat_players(seats)).name}.{kind}"
    _plain_seconds[loop] += plain_seconds
    if _plain_seconds[loop] < _SECONDS_TO_LOAD:
        return None
    from ludo.compiled.cache import folder_for  # It would slow the start of every worker.

    # The marker lies beside the loop's code, so that it is there only while that is.
    folder = folder_for("arena" if needs_search else "compiled")
    marker = folder and folder / f"{loop}.ready"
    if _plain_seconds[loop] < _SECONDS_TO_COMPILE[kind] and not (marker and marker.exists()):
        return None
    from ludo.arena.compiled import compiled_play

    play = compiled_play(match, seats, needs_search)
    if marker:
        with suppress(OSError):
            marker.touch()
    return play
