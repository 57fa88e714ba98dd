"""Group commit: whatever arrives during one write to the disk shares the next."""

import asyncio
import threading
import time
from functools import partial
from typing import NamedTuple

from ludo.server.storage.database import TooSlowError, UnconfirmedError
from ludo.server.storage.games import GameLog, Write
from ludo.server.storage.threads import MAX_WAITING, DatabaseThreads

# A commit costs far more than an event, so a busy server makes fewer and larger ones.
# A write that meets no other never waits.
_GATHER_SECONDS = 0.006
# Deadlines are looked at only while a batch is slow, so a write needs no timer of its own.
_WATCH_SECONDS = 0.1
# One writes at a time. The others take over from one whose connection has gone silent.
_THREADS = 3


class _Pending(NamedTuple):
    write: Write
    deadline: float
    stored: asyncio.Future[bool]


class Writer:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._threads = DatabaseThreads("ludo-writer", _THREADS)
        self._waiting: list[_Pending] = []
        self._flushing: asyncio.Task[None] | None = None

    def append(self, write: Write, deadline: float) -> asyncio.Future[bool]:
        """Resolves by the deadline: True once the write is durable, False if it was passed over."""
        if time.monotonic() >= deadline or len(self._waiting) >= MAX_WAITING:
            raise TooSlowError
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Pending(write, deadline, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return stored

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing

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
        # Taken once: by the thread to commit, or from here to make sure that it never will.
        take_last_word = partial(threading.Lock().acquire, blocking=False)
        storing = self._threads.start(partial(self._log.append, [one.write for one in batch], take_last_word))
        while not (await asyncio.wait([storing], timeout=_WATCH_SECONDS))[0]:
            _fail(_overdue(self._waiting), TooSlowError())
            self._waiting = [one for one in self._waiting if not one.stored.done()]
            if overdue := _overdue(batch):
                is_withdrawn = take_last_word()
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
