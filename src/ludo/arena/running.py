"""Runs a match: shares its games out among the jobs, and adds them up in order."""

import math
import os
import secrets
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from ludo.arena.entrants import entrants_of
from ludo.arena.match import Match, Played
from ludo.arena.results import Interrupted, Result, Tally
from ludo.arena.saving import RecordFolder
from ludo.arena.workers import worker_play
from ludo.compiled.schedule import checked_count, seatings
from ludo.core.engine.dice import checked_seed
from ludo.core.rules import Rules

Play = Callable[[range], Played]

# A stretch of games is long enough to be worth handing out, and short enough for Ctrl-C to lose little.
_STRETCH_SECONDS = 0.05
_STRETCH_GROWTH = 8
_STRETCHES_AHEAD = 4  # for each job
_MOST_JOBS_PER_CORE = 4
# A seed that is picked for the user is short enough to type, and for any JSON reader to keep exact.
_PICKED_SEEDS = 10**9


def run(
    bots: Iterable[object],
    games: int = 2000,
    *,
    seed: int | None = None,
    rules: str | Rules = "classic",
    jobs: int | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play two to six bots against each other, on every core unless `jobs` says otherwise.

    A bot is a built-in name, "my_bot.py:MyBot", "package.module:name", a class, an object with
    `choose(game)`, or a function of the game. `save` names a folder for the records. `progress` is called
    with the number of games played so far, first with 0 as play begins. Ctrl-C raises `Interrupted`.
    """
    entrants = entrants_of(bots)
    games, cores = checked_count("games", games), _cores()
    jobs = min(cores if jobs is None else checked_count("jobs", jobs), games, _MOST_JOBS_PER_CORE * cores)
    seed = secrets.randbelow(_PICKED_SEEDS) if seed is None else checked_seed(seed)
    match = Match(entrants, Rules(rules), seed, keeps_records=save is not None)
    seatings(len(entrants), match.rules)  # Refuses a number of players that the rules cannot seat.
    folder = None if save is None else RecordFolder(Path(save), games)
    report = progress or (lambda _: None)
    tally = Tally.empty(len(entrants))

    def result() -> Result:
        seconds = time.perf_counter() - started
        return tally.result([entrant.name for entrant in entrants], match.rules, match.seed, seconds)

    # The threads are waited for last, once any worker that they are waiting on has been stopped.
    with ThreadPoolExecutor(jobs) as threads, _way_to_play(match, jobs) as play:
        report(0)
        started = time.perf_counter()
        try:
            with closing(_stretches(play, games, threads, jobs)) as stretches:
                for played in stretches:
                    if folder:
                        folder.write(tally.games, played.records)
                    tally = tally.plus(played.outcomes)
                    report(tally.games)
        except KeyboardInterrupt:
            if tally.games:
                raise Interrupted(result()) from None
            raise
        return result()


def _way_to_play(match: Match, jobs: int) -> AbstractContextManager[Play]:
    if match.keeps_records or not all(entrant.is_built_in for entrant in match.entrants):
        return worker_play(match, jobs)
    from ludo.arena.compiled import compiled_play

    return nullcontext(compiled_play(match))


def _stretches(
    play: Play, games: int, threads: ThreadPoolExecutor, jobs: int
) -> Generator[Played, None, None]:
    """All the games in order. A game's number alone decides it, so how they are cut up changes nothing."""

    def timed(numbers: range) -> tuple[Played, float]:
        started = time.perf_counter()
        return play(numbers), time.perf_counter() - started

    pending: deque[Future[tuple[Played, float]]] = deque()
    handed_out, size = 0, 1
    try:
        while pending or handed_out < games:
            while handed_out < games and len(pending) < _STRETCHES_AHEAD * jobs:
                # Stretches shorten near the end, so that the jobs finish together.
                count = min(size, math.ceil((games - handed_out) / jobs))
                pending.append(threads.submit(timed, range(handed_out, handed_out + count)))
                handed_out += count
            # On Windows, Ctrl-C cannot break into an endless wait.
            while not pending[0].done():
                wait([pending[0]], _STRETCH_SECONDS)
            played, seconds = pending.popleft().result()
            growth = min(_STRETCH_GROWTH, _STRETCH_SECONDS / max(seconds, 1e-9))
            size = math.ceil(len(played.outcomes) * growth)
            yield played
    finally:
        for future in pending:
            future.cancel()


def _cores() -> int:
    """Those that this process may use, where the OS tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
