"""The people of each series, and each club, as last read. Each revision is parsed once, however many use it.

A copy may be out of date. So a write names the revisions on which it was decided, and the log refuses it if
either has moved on: that is how a withdrawal holds on every server at once.
"""

import asyncio
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from weakref import WeakSet, WeakValueDictionary

from ludo.service.codec import people_from
from ludo.service.log import Log
from ludo.tables.people import People

if TYPE_CHECKING:
    from ludo.clubs.club import Club
    from ludo.service.live_game import LiveGame

T = TypeVar("T")

UNREAD = -1
_CLUBS_IN_MEMORY = 64  # beside those that have a game in memory


class Copy(Generic[T]):
    """Its revision is 0 while nothing is stored."""

    def __init__(self, key: str, value: T) -> None:
        self.key, self.value, self.revision = key, value, UNREAD
        self.games: WeakSet[LiveGame] = WeakSet()
        self.reading = asyncio.Lock()


class Directory:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.observers: list[Callable[[LiveGame], None]] = []  # told of each game whose people have changed
        self._people: WeakValueDictionary[str, Copy[People]] = WeakValueDictionary()
        self._clubs: WeakValueDictionary[str, Copy[Club | None]] = WeakValueDictionary()
        self._recent_clubs: dict[str, Copy[Club | None]] = {}

    def people(self, series: str) -> Copy[People]:
        return self._people.get(series) or self._people.setdefault(series, Copy(series, People()))

    def club(self, club_id: str) -> "Copy[Club | None]":
        copy = self._clubs.setdefault(club_id, Copy(club_id, None))
        self._recent_clubs[club_id] = self._recent_clubs.pop(club_id, copy)
        if len(self._recent_clubs) > _CLUBS_IN_MEMORY:
            del self._recent_clubs[next(iter(self._recent_clubs))]
        return copy

    async def refresh(self, games: Collection["LiveGame"], deadline: float | None = None) -> None:
        people = {live.people for live in games}
        clubs = {live.club for live in games if live.club}
        stored = await self._log.revisions([c.key for c in people], [c.key for c in clubs], deadline)
        for copy in people:
            await self._read_people(copy, stored.get(copy.key, 0), deadline)
        for club in clubs:
            await self.read_club(club, stored.get(club.key, 0), deadline)

    async def read_club(
        self, copy: "Copy[Club | None]", revision: int, deadline: float | None = None
    ) -> None:
        """Unless that revision is here already."""
        if copy.revision == revision:
            return
        async with copy.reading:
            if 0 < revision < copy.revision:  # nearly always overtaken by a write, which a look shows cheaply
                head = await self._log.read(self._log.clubs.head, copy.key, deadline=deadline)
                revision = head[1] if head else 0
            if (before := copy.revision) != revision:
                self._take(
                    copy, before, *await self._log.read(self._log.clubs.load, copy.key, deadline=deadline)
                )

    def note(self, copy: Copy[T], revision: int, value: T) -> None:
        """What this server has just stored."""
        if revision > copy.revision:
            self._take(copy, copy.revision, revision, value)

    async def _read_people(self, copy: Copy[People], revision: int, deadline: float | None) -> None:
        if copy.revision == revision:
            return
        async with copy.reading:
            if (before := copy.revision) != revision:
                stored, body = await self._log.people(copy.key, deadline)
                self._take(copy, before, stored, people_from(copy.key, body))

    def _take(self, copy: Copy[Any], before: int, revision: int, value: object) -> None:
        # A revision goes back if the database is restored, but not to undo a write that overtook the read.
        if copy.revision == before or revision > copy.revision:
            copy.revision, copy.value = revision, value
            for live in list(copy.games):
                for observer in self.observers:
                    observer(live)
