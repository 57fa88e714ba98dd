"""Threads for calls to the database, and group commit: whatever arrives during one write shares the next."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ludo.server.storage.games import SqlGames, Write
from ludo.service.log import DatabaseError, TooSlowError, UnconfirmedError

T = TypeVar("T")

# One for each socket that a server may have open: after a restart they all ask at once.
MAX_WAITING = 10_000

# A commit costs far more than an event, so a busy server makes fewer and larger ones.
# A write that meets no other never waits.
_GATHER_SECONDS = 0.006
# Deadlines are looked at only while a batch is slow, so a write needs no timer of its own.
_WATCH_SECONDS = 0.1
# One writes at a time. The others take over from one whose connection has gone silent.
_THREADS = 3
# A commit that takes longer is stuck, and gains nothing from others keeping out of its way.
_RIGHT_OF_WAY_SECONDS = 0.1


class DatabaseThreads:
    """A call may never return. So unlike an executor's, these are not waited for at exit."""

    def __init__(self, name: str, count: int) -> None:
        self._calls: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._serve, name=name, daemon=True).start()

    def start(self, call: Callable[[], T]) -> asyncio.Future[T]:
        """Cancelling the future withdraws a call that has not begun."""
        if self._calls.qsize() >= MAX_WAITING:
            raise DatabaseError("too much is waiting for the database")
        outcome: Future[T] = Future()
        self._calls.put((outcome, call))
        return asyncio.wrap_future(outcome)

    def close(self) -> None:
        self._calls.put(None)

    def _serve(self) -> None:
        while (waiting := self._calls.get()) is not None:
            _settle(*waiting)
        self.close()  # for the next thread


def _settle(outcome: Future[T], call: Callable[[], T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)


class _Pending(NamedTuple):
    write: Write
    deadline: float
    stored: asyncio.Future[bool]


class Writer:
    def __init__(self, log: SqlGames) -> None:
        self._log = log
        self._threads = DatabaseThreads("ludo-writer", _THREADS)
        self._waiting: list[_Pending] = []
        self._flushing: asyncio.Task[None] | None = None
        self._latest: tuple[asyncio.Future[list[bool]], float] | None = None  # and when it began

    def append(self, write: Write, deadline: float) -> asyncio.Future[bool]:
        """Resolves by the deadline: True once the write is durable, False if it was passed over."""
        if time.monotonic() >= deadline or len(self._waiting) >= MAX_WAITING:
            raise TooSlowError
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Pending(write, deadline, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return stored

    async def give_way(self) -> None:
        """Wait for the commit that is under way. Its thread needs the interpreter's lock many times."""
        if self._latest is not None:
            storing, began = self._latest
            if not storing.done() and (seconds := began + _RIGHT_OF_WAY_SECONDS - time.monotonic()) > 0:
                await asyncio.wait([storing], timeout=seconds)

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        self._threads.close()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                await self._store(batch)
            except Exception as error:  # every waiter must hear of it, whatever it is
                _fail(batch, error)
            if self._waiting:
                await asyncio.sleep(_GATHER_SECONDS)
        self._flushing = None

    async def _store(self, batch: list[_Pending]) -> None:
        # Claimed once: by the thread in order to commit, or from here to make sure that it never will.
        claim = partial(threading.Lock().acquire, blocking=False)
        storing = self._threads.start(partial(self._log.append, [one.write for one in batch], claim))
        self._latest = storing, time.monotonic()
        while not (await asyncio.wait([storing], timeout=_WATCH_SECONDS))[0]:
            _fail(_overdue(self._waiting), TooSlowError())
            self._waiting = [one for one in self._waiting if not one.stored.done()]
            if overdue := _overdue(batch):
                is_withdrawn = claim()
                _fail(overdue, TooSlowError() if is_withdrawn else UnconfirmedError())
                if is_withdrawn or len(overdue) == len(batch):
                    storing.cancel()
                    break
        results = [False] * len(batch) if storing.cancelled() else storing.result()
        for one, result in zip(batch, results, strict=True):
            if not one.stored.done():
                one.stored.set_result(result)


def _overdue(writes: list[_Pending]) -> list[_Pending]:
    now = time.monotonic()
    return [one for one in writes if one.deadline <= now]


def _fail(writes: list[_Pending], error: Exception) -> None:
    for one in writes:
        if not one.stored.done():
            one.stored.set_exception(error)
