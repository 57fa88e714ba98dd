"""What clubs need of storage, and the one path by which a club changes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from ludo.clubs import rounds, seating
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.entering import Decided
from ludo.clubs.evening import Evening
from ludo.clubs.points import Results
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Outcome, Result, Verdict
from ludo.clubs.standings import History, Tally
from ludo.core.color import Color
from ludo.service import ids
from ludo.service.hub import Hub
from ludo.service.log import new_deadline
from ludo.tables.apply import Step, table_of

# A change that has been decided gets this long to be stored, however long it has waited.
_LEAST_WRITE_SECONDS = 1


class StoredClub(NamedTuple):
    club: Club
    version: int  # rises with every change to the club or its games
    revision: int  # rises with the club alone


class KeptTally(NamedTuple):
    """A tally as it was last stored, and the results that have changed since."""

    is_kept: bool
    untallied: int
    # Slow, and so left to a worker. It gives the histories of the members named.
    parse: Callable[[Collection[str]], tuple[Tally, dict[str, History], list[Result]]]


class Unreviewed(NamedTuple):
    club_id: str
    result: Result
    record: str


class ClubStore(Protocol):
    """Blocking, and so called through the log's `read` and `change`.

    The log stores `results.reports_of` each write in the same commit, so no result is lost or made twice.
    A write never waits for a club that someone else holds: it raises LockedError.
    """

    def head(self, club_id: str) -> tuple[int, int] | None:
        """Its version and its revision."""

    def load(self, club_id: str) -> tuple[int, Club | None]:
        """With its revision. For a deleted club that is 0, and the club is what its games still need."""

    def add(self, club: Club) -> None: ...

    def replace(
        self,
        before: StoredClub,
        club: Club,
        new_games: Sequence[Step] = (),
        entered: Mapping[str, Outcome] | None = None,
    ) -> bool:
        """Store a club with its drawn games and entered results, all or none. False if another came first."""

    def delete(self, club_id: str) -> None:
        """If it has games, `Club.emptied` takes its place."""

    def earlier_evening(self, club_id: str, number: int) -> Evening | None: ...

    def game_count(self, club_id: str) -> int: ...

    def results(self, club_id: str, game_ids: Sequence[str]) -> dict[str, Result]: ...

    def in_play(self, club_id: str) -> list[Result]:
        """Those that changed last."""

    def past(
        self, club_id: str, count: int, before: int | None = None, of: Sequence[str] = ()
    ) -> list[Result]:
        """The newest first; with `of`, those in which one of these members sat."""

    def records(self, game_ids: Sequence[str]) -> dict[str, str]:
        """Of those that are over, and have not been deleted."""

    def kept_tally(self, club: Club, with_histories: bool) -> KeptTally: ...

    def keep_tally(self, stored: StoredClub, tally: Tally, histories: Mapping[str, History]) -> None: ...

    def mark_hinted(self, club_id: str, game_id: str, color: Color) -> None:
        """Unless the game is over."""

    def awaiting_review(self) -> list[str]:
        """The finished games that the coach has yet to see."""

    def unreviewed(self, game_id: str) -> Unreviewed | None: ...

    def add_review(self, club_id: str, game_id: str, review: dict[Color, Verdict]) -> None:
        """Of several servers' reviews of one game, the first stands."""


class ClubUpdates:
    """Read the club, decide, and store it unless another server came first."""

    def __init__(self, hub: Hub, policy: ClubPolicy) -> None:
        self.hub, self.policy = hub, policy
        self._log, self._store = hub.log, hub.log.clubs
        # So that a class that joins at once takes turns, and does not race.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def version(self, club_id: str, deadline: float | None = None) -> int | None:
        head = (
            await self._log.read(self._store.head, club_id, deadline=deadline) if ids.is_id(club_id) else None
        )
        return head[0] if head else None

    async def load(self, club_id: str, deadline: float | None = None) -> StoredClub:
        if ids.is_id(club_id) and (
            head := await self._log.read(self._store.head, club_id, deadline=deadline)
        ):
            copy = self.hub.directory.club(club_id)
            await self.hub.directory.read_club(copy, head[1], deadline)
            if copy.value and copy.revision:
                return StoredClub(copy.value, head[0], copy.revision)
        raise ClubRefusalError("no_such_club")

    async def add(self, club: Club) -> None:
        await self._log.change(self._store.add, club)

    async def delete(self, club_id: str) -> None:
        await self._log.change(self._store.delete, club_id)
        await self.hub.directory.read_club(self.hub.directory.club(club_id), 0)

    async def mark_hinted(self, club_id: str, game_id: str, color: Color) -> None:
        await self._log.change(self._store.mark_hinted, club_id, game_id, color)

    async def update(self, club_id: str, decide: Callable[[Club], Club]) -> Club:
        return await self.update_async(club_id, lambda club: self.hub.workers.offload(decide, club))

    async def update_async(self, club_id: str, decide: Callable[[Club], Awaitable[Club]]) -> Club:
        async def with_no_results(club: Club) -> Decided:
            return Decided(await decide(club), {})

        return await self.update_with_results(club_id, with_no_results)

    async def update_with_results(self, club_id: str, decide: Callable[[Club], Awaitable[Decided]]) -> Club:
        """Any tables that the change draws are created with it."""
        deadline = new_deadline()
        async with self._locks.setdefault(club_id, asyncio.Lock()):
            while True:
                before = await self.load(club_id, deadline)
                club, entered = await decide(before.club)
                if club == before.club and not entered:
                    return club
                drawn = rounds.new_tables(before.club, club)
                if drawn:
                    await self.check_room_for(club_id, len(drawn))
                games = [
                    Step(new, table_of(game_id, ids.new_keys(), [new])) for game_id, new in drawn.items()
                ]
                due = max(deadline, time.monotonic() + _LEAST_WRITE_SECONDS)
                if await self._log.change(self._store.replace, before, club, games, entered, deadline=due):
                    self.hub.directory.note(self.hub.directory.club(club_id), before.revision + 1, club)
                    return club

    async def game_count(self, club_id: str) -> int:
        return await self._log.read(self._store.game_count, club_id) if ids.is_id(club_id) else 0

    async def check_room_for(self, club_id: str, new_games: int) -> None:
        seating.check_room_for(new_games, await self.game_count(club_id), self.policy)

    async def evening(self, club: Club, number: int) -> Evening:
        evening = club.evening
        if evening and 0 < number < evening.number:
            evening = await self._log.read(self._store.earlier_evening, club.id, number)
        if evening is None or evening.number != number:
            raise ClubRefusalError("no_such_evening")
        return evening

    async def results(self, club_id: str, game_ids: list[str]) -> Results:
        return await self._log.read(self._store.results, club_id, game_ids) if game_ids else {}
