"""Processes for whatever thinks, so that the event loop never does."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from ludo.server.live.fair_queue import FairQueue
from ludo.service.refusals import ServerRefusalError

T = TypeVar("T")

# Half of the cores, to leave room for the server itself.
_USUAL_SIZE = min(4, max(1, (os.cpu_count() or 1) // 2))
# About a quarter of a contested core: slowed, but never starved.
_NICENESS = 5
# Enough to import a large library and read its weights.
_SETUP_SECONDS = 60
# A job is tried again if its process dies, which may be no fault of its own.
ATTEMPTS = 2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_logger = logging.getLogger(__name__)

CONSTS.term_timeout = 0  # a worker has nothing to save, so pebble may kill it at once


@dataclass(frozen=True)
class Lane:
    """A kind of work with processes of its own, so that it waits for no other kind."""

    name: str
    places: int  # for jobs that wait
    size: int = _USUAL_SIZE
    # Where no cache can be written, one job stops to compile: for a minute or two on a slow machine.
    wait_seconds: float = 180
    run_seconds: float = 180
    gives_way: bool = False
    # Stopping a job ends its process, and the next job must load the coach again. So short ones run on.
    stops_if_abandoned: bool = False
    setup: Callable[[], None] | None = None  # what each new process does first, outside `run_seconds`


class Workers:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._all = [_Worker(lane) for _ in range(lane.size)]
        self._jobs: dict[_Worker, asyncio.Task[Any]] = {}
        self._queue = FairQueue(self._all, lane.places, lane.wait_seconds)
        self._is_closed = False

    async def run(self, visitor: str, job: Callable[..., T], *arguments: Any) -> T:
        """Cancel it to abandon the job."""
        worker = await self._queue.borrow(visitor)
        working = asyncio.create_task(worker.run(job, arguments))
        self._jobs[worker] = working
        working.add_done_callback(lambda _: self._release(worker, visitor))
        if self._is_closed:
            working.cancel()
        try:
            await asyncio.wait([working])
        finally:
            if self._lane.stops_if_abandoned:
                working.cancel()
        if working.cancelled():
            raise ServerRefusalError("coach_busy", retry_after=5)
        return working.result()

    def close(self) -> None:
        """End the processes, and refuse every job: running, waiting or yet to come."""
        self._is_closed = True
        for working in self._jobs.values():
            working.cancel()
        for worker in self._all:
            worker.stop()

    def _release(self, worker: "_Worker", visitor: str) -> None:
        working = self._jobs.pop(worker)
        if not working.cancelled():
            working.exception()  # or asyncio would log the failure of an abandoned job
        self._queue.give_back(worker, visitor)


class _Worker:
    """One process, started on first use and again after it has died or been stopped."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._pool: ProcessPool | None = None

    async def run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        for _ in range(ATTEMPTS):
            try:
                if self._pool is None and self._lane.setup is not None:
                    await self._run_within(_SETUP_SECONDS, self._lane.setup, ())
                return await self._run_within(self._lane.run_seconds, job, arguments)
            except (ProcessExpired, BrokenExecutor) as error:
                name, code = self._lane.name, getattr(error, "exitcode", "unknown")
                _logger.warning("A worker for %s died (exit code %s), and is replaced", name, code)
                self.stop()
        raise ServerRefusalError("worker_failed")

    async def _run_within(self, seconds: float, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            # Not the pool's own timeout, which starts only once a process has taken the job.
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(self._living_pool().schedule(job, arguments))
        except TimeoutError:
            _logger.warning("A worker for %s took over %s s, and is replaced", self._lane.name, seconds)
            self.stop()
            raise ServerRefusalError("worker_failed") from None
        except asyncio.CancelledError:
            self.stop()
            raise

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            # Joining kills the process and frees the pool's semaphores, so Python must wait for it at exit.
            threading.Thread(target=pool.join, daemon=False).start()

    def _living_pool(self) -> ProcessPool:
        if self._pool is None:
            # Spawned, not forked: a worker then holds no dice secret, socket or database connection.
            context: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(
                1, initializer=_prepare, initargs=[self._lane.gives_way], context=context
            )
        with _stop_signals_blocked():
            if not self._pool.active:  # asking starts a new pool's process
                raise BrokenExecutor  # its process died while idle
        return self._pool


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """A process started in here inherits the block, so Ctrl-C cannot interrupt its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(gives_way: bool) -> None:
    # A signal to the whole process group is for the server, which ends its own workers.
    # Not SIG_IGN, which any program that a bot runs would inherit.
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        if gives_way:
            os.nice(_NICENESS)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    server = multiprocessing.parent_process()
    if server is not None:
        server.join()
        os._exit(0)
