"""Runs a match: cuts its games into chunks, and adds them up in order."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from ludo.arena.entrants import entrants_of
from ludo.arena.executors import Jobs, executor_for
from ludo.arena.match import FaultError, Match, Played, checked_time_limit, picked_seed
from ludo.arena.results import Interrupted, Result, Tally
from ludo.arena.saving import RecordFolder, loser_among
from ludo.compiled.schedule import checked_count, seatings
from ludo.core.boards.board import MOST_SEATS
from ludo.core.errors import SetupError
from ludo.core.rules import Rules

# A chunk of games is long enough to be worth handing out, and short enough for Ctrl-C to lose little.
_CHUNK_SECONDS = 0.05
_CHUNK_GROWTH = 8


def run(
    bots: Iterable[object],
    games: int = 2000,
    *,
    seed: int | None = None,
    rules: str | Rules = "classic",
    jobs: int | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    lost_by: str | None = None,
    time_limit: float | None = None,
) -> Result:
    """Play two to six bots against each other, on every core unless `jobs` says otherwise.

    A bot is a built-in name, "my_bot.py:MyBot", "package.module:name", a class, an object with
    `choose(game)`, or a function of the game; a dict gives the bots names. `save` names a folder for the
    records, of all games or of those `lost_by` the bot of that name. `time_limit` is in seconds for a move.
    `progress` is called with the number of games played so far, first with 0 as play begins. Ctrl-C raises
    `Interrupted`.
    """
    entrants, games, is_saving = entrants_of(bots), checked_count("games", games), save is not None
    loser = loser_among(entrants, lost_by, is_saving)
    match = Match(entrants, Rules(rules), picked_seed(seed), is_saving, loser, checked_time_limit(time_limit))
    table = tuple(range(len(entrants)))
    if len(table) > MOST_SEATS:
        raise SetupError(f"two to six play, not {len(table)}: a league ranks any number")
    seatings(len(table), match.rules)  # Refuses a number of players that the rules cannot seat.
    folder = None if save is None else RecordFolder(Path(save), games)
    report = progress or (lambda _: None)
    tally = Tally.empty(len(table))

    def result() -> Result:
        seconds = time.perf_counter() - started
        return tally.result([entrant.name for entrant in entrants], match.rules, match.seed, seconds)

    with Jobs(jobs, games) as pool, executor_for(match, len(table), games) as play:
        try:
            # Playing no games has the bots loaded, before the clock starts.
            list(pool.in_order([partial(play, table, range(0))] * pool.at_first))
            report(0)
            started = time.perf_counter()
            for played in _chunks(partial(play, table), games, pool):
                if folder:
                    folder.write(played.records)
                tally = tally.plus(played.outcomes)
                report(tally.games)
        except FaultError as fault:
            raise fault.error from None
        except KeyboardInterrupt:
            if tally.games:
                raise Interrupted(result()) from None
            raise
        return result()


def _chunks(play: Callable[[range], Played], games: int, jobs: Jobs) -> Iterator[Played]:
    """All the games in order. A game's number alone decides it, so how they are cut up changes nothing."""
    size = 1

    def timed(numbers: range) -> tuple[Played, float]:
        started = time.perf_counter()
        return play(numbers), time.perf_counter() - started

    def tasks() -> Iterator[Callable[[], tuple[Played, float]]]:
        handed_out = 0
        while handed_out < games:
            # Chunks shorten near the end, so that the jobs finish together.
            count = min(size, math.ceil((games - handed_out) / jobs.count))
            yield partial(timed, range(handed_out, handed_out + count))
            handed_out += count

    for played, seconds in jobs.in_order(tasks()):
        growth = min(_CHUNK_GROWTH, _CHUNK_SECONDS / max(seconds, 1e-9))
        size = math.ceil(len(played.outcomes) * growth)
        yield played
