"""When and where the service's work runs: its clock, its workers, and tasks in the background."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

from ludo.service.log import DatabaseError
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

T = TypeVar("T")

_logger = logging.getLogger(__name__)


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock:
    """The real one. Tests pass one that they move."""

    def time(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Lane(Enum):
    """A kind of thinking, which should wait for no other kind."""

    BOTS = auto()
    HINTS = auto()
    REVIEWS = auto()
    HUGE_REVIEWS = auto()
    HUGE_REPLAYS = auto()


class Workers:
    """These do each job on the spot. A server's have threads and processes."""

    own_bots: tuple[str, ...] = ()  # the names of those that the host has added

    async def run(self, lane: Lane, client: str, job: Callable[..., T], *arguments: Any) -> T:
        """A job that thinks. Clients take turns, and cancelling abandons the job."""
        return job(*arguments)

    async def offload(self, job: Callable[..., T], *arguments: Any) -> T:
        """A job of milliseconds, which is still too long for an event loop that serves others."""
        return job(*arguments)

    async def ask_own_bot(self, name: str, client: str, table: Table) -> str:
        raise NotImplementedError

    @staticmethod
    def pack(answer: object) -> object:
        """Called within a job: its large JSON answer, in the form that the adapter sends best."""
        return answer

    def close(self) -> None:
        """Stop every job."""


class BackgroundTasks:
    """At most one task for each name. One that fails is started again by the next periodic round."""

    def __init__(self) -> None:
        self._running: dict[str, asyncio.Task[None]] = {}
        self._is_closed = False

    def start(self, name: str, work: Coroutine[Any, Any, object]) -> None:
        if name in self._running or self._is_closed:
            work.close()
        else:
            self._running[name] = asyncio.create_task(self._run(name, work))

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.sleep(0)  # a task cancelled before its first step would drop its work unawaited
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, name: str, work: Coroutine[Any, Any, object]) -> None:
        try:
            await work
        except (RefusalError, DatabaseError) as error:
            _logger.debug("Put off %s: %s", name, error)  # the periodic rounds report an outage, once
        except Exception:
            _logger.exception("Failed: %s", name)
        finally:
            del self._running[name]
