"""Reads of clubs take turns, so that however many there are, most of the processor is left for games.

A club has one read under way at a time, and clubs are served round-robin. The time is real, whatever the
service's clock says.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from ludo.service.log import new_deadline
from ludo.service.refusals import ServiceRefusalError

_SHARE = 0.2  # of one processor
# Receiving a request and sending its answer happen outside its turn, and take about this long.
_REQUEST_SECONDS = 0.0002
# A share that went unused is saved for this long, so that a few readers never wait.
_SAVED_SECONDS = 0.25
_LONGEST_REST_SECONDS = 0.5
_TIMER_SECONDS = 0.001  # how late an idle event loop may wake


class _Queue:
    """One club's readers, and the last look at its version."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.arrivals = 0
        self.version: int | None = None
        self.good_for = 0  # the arrivals before that look began


class Readers:
    def __init__(
        self, look: Callable[[str, float], Awaitable[int | None]], give_way: Callable[[], Awaitable[None]]
    ) -> None:
        """`look` gives a club's stored version, by a deadline. `give_way` lets moves go first."""
        self._look, self._give_way = look, give_way
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        self._gate = asyncio.Lock()
        self._rest_until = -math.inf

    @asynccontextmanager
    async def turn(self, club_id: str) -> AsyncIterator[int | None]:
        """It gives the club's version, from a look that began after this call.

        So one look serves all who were waiting, and hides no change that was made before they asked.
        """
        deadline = new_deadline()
        queue = self._queues.get(club_id) or self._queues.setdefault(club_id, _Queue())
        place = queue.arrivals = queue.arrivals + 1
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(deadline - time.monotonic()):
                    await held.enter_async_context(queue.lock)
                    await self._rest()
            except TimeoutError:
                raise ServiceRefusalError("worker_failed", retry_after=1) from None
            # All threads count. So do games that move meanwhile, which then get a longer rest from readers.
            began = time.process_time()
            try:
                if queue.good_for < place:
                    arrivals = queue.arrivals
                    queue.version, queue.good_for = await self._look(club_id, deadline), arrivals
                yield queue.version
            finally:
                self._charge(time.process_time() - began)

    async def _rest(self) -> None:
        async with self._gate:
            if (seconds := self._rest_until - time.monotonic()) > 0:
                await asyncio.sleep(seconds)
                # Waking late means that the server is busy, which is no time for readers to catch up.
                self._rest_until = max(self._rest_until, time.monotonic() - _TIMER_SECONDS)
            await self._give_way()
            self._charge(_REQUEST_SECONDS)

    def _charge(self, seconds: float) -> None:
        now = time.monotonic()
        owed_until = max(self._rest_until, now - _SAVED_SECONDS) + seconds / _SHARE
        self._rest_until = min(owed_until, now + _LONGEST_REST_SECONDS)
