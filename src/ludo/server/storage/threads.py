"""Threads for calls to the database, which may never return."""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from ludo.server.storage.database import DatabaseError

T = TypeVar("T")

# One for each socket that a server may have open: after a restart they all ask at once.
MAX_WAITING = 10_000


class DatabaseThreads:
    """Unlike an executor's, these are not waited for at exit, and no other work depends on them."""

    def __init__(self, name: str, count: int) -> None:
        self._calls: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = queue.SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._serve, name=name, daemon=True).start()

    def start(self, call: Callable[[], T]) -> asyncio.Future[T]:
        """Cancelling the future withdraws a call that has not begun."""
        if self._calls.qsize() >= MAX_WAITING:
            raise DatabaseError("too much is waiting for the database")
        outcome: Future[T] = Future()
        self._calls.put((outcome, call))
        return asyncio.wrap_future(outcome)

    def _serve(self) -> None:
        while True:
            _settle(*self._calls.get())


def _settle(outcome: Future[T], call: Callable[[], T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)
