"""The service's log in a SQL database. Every call is answered by its deadline, whatever the database does."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa

from ludo.server.storage.clubs import SqlClubs
from ludo.server.storage.games import SqlGames, Write, appends_of
from ludo.server.storage.notices import Notices
from ludo.server.storage.writer import DatabaseThreads, Writer
from ludo.service.log import (
    Basis,
    DatabaseError,
    LockedError,
    Log,
    Notice,
    TooSlowError,
    UnconfirmedError,
    new_deadline,
)
from ludo.tables.apply import Step
from ludo.tables.table import Keys

T = TypeVar("T")

_READERS = 4
_CHANGERS = 2
_CLUB_READERS = 2
_CLUB_CHANGERS = 2
_LOCKED_PAUSE_SECONDS = 0.02
# A try that its deadline cuts short is left in doubt, so the last is made this long before.
_LAST_TRY_SECONDS = 0.5


class SqlLog(Log):
    def __init__(self, engine: sa.Engine) -> None:
        self.is_shared = engine.name == "postgresql"
        self._games = SqlGames(engine)
        self._clubs = SqlClubs(self._games)
        self._writer = Writer(self._games)
        self._notices = Notices(self._games, self._read)
        self._readers = DatabaseThreads("ludo-reader", _READERS)
        # Apart from the readers, since these wait for locks and reads do not.
        self._changers = DatabaseThreads("ludo-changer", _CHANGERS)
        self._club_readers = DatabaseThreads("ludo-club-reader", _CLUB_READERS)
        self._club_changers = DatabaseThreads("ludo-club-changer", _CLUB_CHANGERS)
        # Of all who wait for one locked row, only the first keeps trying it.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._checking: asyncio.Future[None] | None = None

    @property
    def games(self) -> SqlGames:
        return self._games

    @property
    def clubs(self) -> SqlClubs:
        return self._clubs

    async def read(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        return await _call(self._club_readers, partial(query, *arguments), deadline, TooSlowError)

    async def change(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        return await self._change(self._club_changers, partial(query, *arguments), deadline or new_deadline())

    async def game(self, game_id: str) -> tuple[Keys, list[str]] | None:
        return await self._read(self._games.game, game_id)

    async def events(self, game_id: str, after: int = 0, deadline: float | None = None) -> list[str] | None:
        return await self._read(self._games.events, game_id, after, deadline=deadline)

    async def series(self, series: str, from_generation: int = 0) -> list[str]:
        return await self._read(self._games.series, series, from_generation)

    async def series_of_deleted(self, game_id: str) -> str | None:
        return await self._read(self._games.series_of_deleted, game_id)

    async def people(self, series: str, deadline: float | None = None) -> tuple[int, str]:
        return await self._read(self._games.people, series, deadline=deadline)

    async def revisions(
        self, series: Sequence[str], clubs: Sequence[str], deadline: float | None = None
    ) -> dict[str, int]:
        return await self._read(self._games.revisions, series, clubs, deadline=deadline)

    def append(self, steps: Sequence[Step], basis: Basis, deadline: float) -> Awaitable[bool]:
        return self._writer.append(Write(appends_of(steps), basis), deadline)

    async def delete(self, game_id: str, deadline: float) -> None:
        await self._change(self._changers, partial(self._games.delete, game_id), deadline)

    async def seqs(self, game_ids: Sequence[str]) -> dict[str, int]:
        return await self._read(self._games.seqs, game_ids)

    async def awaiting_bots(self) -> dict[str, int]:
        return await self._read(self._games.awaiting_bots)

    async def delete_untouched_since(self, moment: float, limit: int) -> int:
        expire = partial(self._games.delete_untouched_since, moment, limit)
        return await self._change(self._changers, expire, new_deadline())

    async def give_way(self) -> None:
        await self._writer.give_way()

    async def check(self) -> None:
        """Those who ask together share one look."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(_call(self._changers, self._games.check, None, TooSlowError))
        await asyncio.shield(self._checking)

    def listen(self, receive: Callable[[str, Notice], None]) -> None:
        if self.is_shared:
            self._notices.listen(receive)

    def notify(self, notice: Notice) -> None:
        if self.is_shared:
            self._notices.send(notice)

    async def close(self) -> None:
        await self._writer.close()
        await self._notices.close()
        for threads in (self._readers, self._changers, self._club_readers, self._club_changers):
            threads.close()
        self._games.engine.dispose()

    async def _read(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        return await _call(self._readers, partial(query, *arguments), deadline, TooSlowError)

    async def _change(self, threads: DatabaseThreads, call: Callable[[], T], deadline: float) -> T:
        """A locked row is waited for here, where waiting takes up no thread."""
        try:
            return await _call(threads, call, deadline, UnconfirmedError)
        except LockedError as error:
            key = error.key
        queue, last_try = self._queues.setdefault(key, asyncio.Lock()), deadline - _LAST_TRY_SECONDS
        try:
            async with asyncio.timeout(last_try - time.monotonic()):
                await queue.acquire()
        except TimeoutError:
            raise LockedError(key) from None
        try:
            while time.monotonic() < last_try:
                with suppress(LockedError):
                    return await _call(threads, call, deadline, UnconfirmedError)
                await asyncio.sleep(_LOCKED_PAUSE_SECONDS)
        finally:
            queue.release()
        raise LockedError(key)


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
