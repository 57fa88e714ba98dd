"""Processes for whatever thinks or compiles, so that the event loop never does."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from ludo.server.refusals import ServerRefusalError

T = TypeVar("T")


class Workers:
    """A pool that starts on first use and replaces itself if a process dies."""

    def __init__(self, max_waiting: int | None = None) -> None:
        self._max_waiting = max_waiting
        self._waiting = 0
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._waiting == self._max_waiting:
            raise ServerRefusalError("coach_busy", retry_after=5)
        self._waiting += 1
        try:
            for _ in range(2):
                pool = self._pool = self._pool or _new_pool()
                try:
                    return await asyncio.wrap_future(pool.submit(job, *arguments))
                except BrokenExecutor:
                    if self._pool is pool:
                        self._pool = None
            raise ServerRefusalError("worker_failed")
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)


def end_all_workers() -> None:
    """Python would otherwise wait at exit for one that is still compiling."""
    for process in multiprocessing.active_children():
        process.terminate()


def _new_pool() -> ProcessPoolExecutor:
    # Spawned, not forked: a worker then holds no dice secret, socket or database connection.
    size = min(4, max(1, (os.cpu_count() or 1) // 2))
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    server = multiprocessing.parent_process()
    if server is not None:
        server.join()
        os._exit(0)
