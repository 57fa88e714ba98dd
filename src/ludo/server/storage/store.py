"""The log as the event loop uses it: every call is answered by a deadline, whatever the database does."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ludo.server.storage.database import DatabaseError, TooSlowError, UnconfirmedError
from ludo.server.storage.games import GameLog
from ludo.server.storage.threads import DatabaseThreads
from ludo.server.storage.writer import Writer

T = TypeVar("T")

# A refusal is promised within 5 s, which is about as long as a player waits before trying again.
PATIENCE_SECONDS = 4.5
_READERS = 4
_CHANGERS = 2


def new_deadline() -> float:
    return time.monotonic() + PATIENCE_SECONDS


class Store:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.writer = Writer(log)
        self._readers = DatabaseThreads("ludo-reader", _READERS)
        # Apart from the readers, since these wait for locks and reads do not.
        self._changers = DatabaseThreads("ludo-changer", _CHANGERS)
        self._checking: asyncio.Future[None] | None = None

    async def read(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        return await _call(self._readers, partial(query, *arguments), deadline, TooSlowError)

    async def change(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        """For the rare write that is not an event. One that is late may still take effect."""
        return await _call(self._changers, partial(query, *arguments), deadline, UnconfirmedError)

    async def check(self) -> None:
        """Raise unless a command could be stored now. Those who ask together share one look."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(_call(self._changers, self.log.check, None, TooSlowError))
        await asyncio.shield(self._checking)


async def _call(
    threads: DatabaseThreads, call: Callable[[], T], deadline: float | None, if_late: type[DatabaseError]
) -> T:
    seconds = (deadline or new_deadline()) - time.monotonic()
    if seconds <= 0:
        raise TooSlowError
    try:
        # Not `wait_for`, which on Python 3.11 swallows a cancellation that comes together with the answer.
        async with asyncio.timeout(seconds):
            return await threads.start(call)
    except TimeoutError:
        raise if_late from None
