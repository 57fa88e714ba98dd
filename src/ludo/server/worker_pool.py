"""A pool of worker processes with a fair queue, so that the event loop never thinks."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any, Generic, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from ludo.service.refusals import ServiceRefusalError

T = TypeVar("T")

# Half of the cores, to leave room for the server itself.
_USUAL_SIZE = min(4, max(1, (os.cpu_count() or 1) // 2))
# About a quarter of a contested core: slowed, but never starved.
_NICENESS = 5
# Enough to import a large library and read its weights.
_SETUP_SECONDS = 60
# A job is tried again if its process dies, which may be no fault of its own.
ATTEMPTS = 2
# No client may take more of the places than one in this many.
_SHARES = 4
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_logger = logging.getLogger(__name__)

CONSTS.term_timeout = 0  # a worker has nothing to save, so pebble may kill it at once


@dataclass(frozen=True)
class PoolSettings:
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


class FairQueue(Generic[T]):
    """A pool's queue, served round-robin by client, however much each has asked for."""

    def __init__(self, workers: list[T], places: int, wait_seconds: float) -> None:
        self._free = list(workers)
        self._places = places
        self._wait_seconds = wait_seconds
        self._queues: dict[str, deque[asyncio.Future[T]]] = {}  # in the order of their turns
        self._waiting = 0

    async def borrow(self, client: str) -> T:
        """The worker that was used last comes first, so the others are touched only under load."""
        if self._free:
            return self._free.pop()
        if self._waiting >= self._places or len(self._queues.get(client, ())) >= self._places // _SHARES:
            raise ServiceRefusalError("coach_busy", retry_after=5)
        turn: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(client, deque()).append(turn)
        self._waiting += 1
        try:
            await asyncio.wait([turn], timeout=self._wait_seconds)
        except asyncio.CancelledError:
            if turn.done():
                self.give_back(turn.result(), client)
            raise
        finally:
            if not turn.done():
                self._leave(client, turn)
        if not turn.done():
            raise ServiceRefusalError("coach_busy", retry_after=5)
        return turn.result()

    def give_back(self, worker: T, client: str) -> None:
        self._send_to_back(client)
        if not self._queues:
            self._free.append(worker)
            return
        served, queue = next(iter(self._queues.items()))
        queue[0].set_result(worker)
        self._leave(served, queue[0])
        self._send_to_back(served)

    def _leave(self, client: str, turn: asyncio.Future[T]) -> None:
        self._waiting -= 1
        self._queues[client].remove(turn)
        if not self._queues[client]:
            del self._queues[client]

    def _send_to_back(self, client: str) -> None:
        if client in self._queues:
            self._queues[client] = self._queues.pop(client)


class WorkerPool:
    def __init__(self, settings: PoolSettings) -> None:
        self._settings = settings
        self._all = [_Worker(settings) for _ in range(settings.size)]
        self._jobs: dict[_Worker, asyncio.Task[Any]] = {}
        self._queue = FairQueue(self._all, settings.places, settings.wait_seconds)
        self._is_closed = False

    async def run(self, client: str, job: Callable[..., T], *arguments: Any) -> T:
        """Cancel it to abandon the job."""
        worker = await self._queue.borrow(client)
        working = asyncio.create_task(worker.run(job, arguments))
        self._jobs[worker] = working
        working.add_done_callback(lambda _: self._release(worker, client))
        if self._is_closed:
            working.cancel()
        try:
            await asyncio.wait([working])
        finally:
            if self._settings.stops_if_abandoned:
                working.cancel()
        if working.cancelled():
            raise ServiceRefusalError("coach_busy", retry_after=5)
        return working.result()

    def close(self) -> None:
        """End the processes, and refuse every job: running, waiting or yet to come."""
        self._is_closed = True
        for working in self._jobs.values():
            working.cancel()
        for worker in self._all:
            worker.stop()

    def _release(self, worker: "_Worker", client: str) -> None:
        working = self._jobs.pop(worker)
        if not working.cancelled():
            working.exception()  # or asyncio would log the failure of an abandoned job
        self._queue.give_back(worker, client)


class _Worker:
    """One process, started on first use and again after it has died or been stopped."""

    def __init__(self, settings: PoolSettings) -> None:
        self._settings = settings
        self._pool: ProcessPool | None = None

    async def run(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        for _ in range(ATTEMPTS):
            try:
                if self._pool is None and self._settings.setup is not None:
                    await self._run_within(_SETUP_SECONDS, self._settings.setup, ())
                return await self._run_within(self._settings.run_seconds, job, arguments)
            except (ProcessExpired, BrokenExecutor) as error:
                name, code = self._settings.name, getattr(error, "exitcode", "unknown")
                _logger.warning("A worker for %s died (exit code %s), and is replaced", name, code)
                self.stop()
        raise ServiceRefusalError("worker_failed")

    async def _run_within(self, seconds: float, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            # Not the pool's own timeout, which starts only once a process has taken the job.
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(self._living_pool().schedule(job, arguments))
        except TimeoutError:
            _logger.warning("A worker for %s took over %s s, and is replaced", self._settings.name, seconds)
            self.stop()
            raise ServiceRefusalError("worker_failed") from None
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
                1, initializer=_prepare, initargs=[self._settings.gives_way], context=context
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
