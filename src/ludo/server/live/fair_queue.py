"""Lends out a few things among many visitors, who take turns however much each has asked for."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

from ludo.service.refusals import ServerRefusalError

T = TypeVar("T")

# No visitor may take more of the places than one in this many.
_SHARES = 4


class FairQueue(Generic[T]):
    def __init__(self, things: list[T], places: int, wait_seconds: float) -> None:
        self._free = list(things)
        self._places = places
        self._wait_seconds = wait_seconds
        self._lines: dict[str, deque[asyncio.Future[T]]] = {}  # in the order of their turns
        self._waiting = 0

    async def borrow(self, visitor: str) -> T:
        """The thing that was used last comes first, so the others are touched only under load."""
        if self._free:
            return self._free.pop()
        if self._waiting >= self._places or len(self._lines.get(visitor, ())) >= self._places // _SHARES:
            raise ServerRefusalError("coach_busy", retry_after=5)
        turn: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._lines.setdefault(visitor, deque()).append(turn)
        self._waiting += 1
        try:
            await asyncio.wait([turn], timeout=self._wait_seconds)
        except asyncio.CancelledError:
            if turn.done():
                self.give_back(turn.result(), visitor)
            raise
        finally:
            if not turn.done():
                self._leave_line(visitor, turn)
        if not turn.done():
            raise ServerRefusalError("coach_busy", retry_after=5)
        return turn.result()

    def give_back(self, thing: T, visitor: str) -> None:
        self._send_to_back(visitor)
        if not self._lines:
            self._free.append(thing)
            return
        served, line = next(iter(self._lines.items()))
        line[0].set_result(thing)
        self._leave_line(served, line[0])
        self._send_to_back(served)

    def _leave_line(self, visitor: str, turn: asyncio.Future[T]) -> None:
        self._waiting -= 1
        self._lines[visitor].remove(turn)
        if not self._lines[visitor]:
            del self._lines[visitor]

    def _send_to_back(self, visitor: str) -> None:
        if visitor in self._lines:
            self._lines[visitor] = self._lines.pop(visitor)
