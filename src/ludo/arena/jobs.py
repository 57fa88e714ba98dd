"""Shares work out among the jobs, and hands its results back in order."""

import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Self, TypeVar

from ludo.compiled.schedule import checked_count

Answer = TypeVar("Answer")

_TASKS_AHEAD = 4  # for each job
_MOST_JOBS_PER_CORE = 4
_POLL_SECONDS = 0.05
# A run of few games has few jobs, until it has lasted as long as the start of more workers would.
_GAMES_FOR_A_JOB = 10
_SECONDS_WITH_FEW = 0.3


class Jobs:
    """Enter it before the way to play, so that any worker that its threads wait on is stopped first."""

    def __init__(self, count: int | None, games: int) -> None:
        cores = _cores()
        wanted = cores if count is None else checked_count("jobs", count)
        self.count = min(wanted, games, _MOST_JOBS_PER_CORE * cores)
        self.at_first = min(self.count, math.ceil(games / _GAMES_FOR_A_JOB))
        self._threads = ThreadPoolExecutor(self.count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)

    def in_order(self, tasks: Iterable[Callable[[], Answer]]) -> Iterator[Answer]:
        """A task is taken only shortly before it is run, so it may depend on the answers so far."""
        tasks, started = iter(tasks), time.perf_counter()
        pending: deque[Future[Answer]] = deque()
        while True:
            has_few = self.at_first < self.count and time.perf_counter() - started < _SECONDS_WITH_FEW
            wanted = self.at_first if has_few else _TASKS_AHEAD * self.count
            pending.extend(map(self._threads.submit, islice(tasks, wanted - len(pending))))
            if not pending:
                return
            # On Windows, Ctrl-C cannot break into an endless wait.
            if pending[0].done() or wait([pending[0]], _POLL_SECONDS).done:
                yield pending.popleft().result()


def _cores() -> int:
    """Those that this process may use, where the OS tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
