"""The one path by which a club changes: read it, decide, and store it unless another server came first."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from ludo.clubs import rounds, seating
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.points import Results
from ludo.clubs.refusals import ClubRefusalError
from ludo.server.storage.clubs import ClubStore, StoredClub
from ludo.server.storage.serializing import write_of
from ludo.server.storage.store import new_deadline
from ludo.service import ids
from ludo.service.hub import Hub
from ludo.tables.apply import Step, table_of


class Office:
    def __init__(self, hub: Hub, policy: ClubPolicy) -> None:
        self.hub = hub
        self.policy = policy
        self.store = ClubStore(hub.log)
        # So that a class that joins at once takes turns, and does not race.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def version(self, club_id: str) -> int | None:
        return await self.hub.store.read(self.store.version, club_id) if ids.is_id(club_id) else None

    async def load(self, club_id: str, deadline: float | None = None) -> StoredClub:
        if ids.is_id(club_id) and (
            found := await self.hub.store.read(self.store.load, club_id, deadline=deadline)
        ):
            return found
        raise ClubRefusalError("no_such_club")

    async def add(self, club: Club) -> None:
        await self.hub.store.change(self.store.add, club)

    async def delete(self, club_id: str) -> None:
        await self.hub.store.change(self.store.delete, club_id)

    async def change(self, club_id: str, decide: Callable[[Club], Club]) -> Club:
        return await self.change_slowly(club_id, lambda club: asyncio.to_thread(decide, club))

    async def change_slowly(self, club_id: str, decide: Callable[[Club], Awaitable[Club]]) -> Club:
        """Any tables that the change draws are created with it."""
        deadline = new_deadline()
        async with self._locks.setdefault(club_id, asyncio.Lock()):
            while True:
                before = await self.load(club_id, deadline)
                club = await decide(before.club)
                if club == before.club:
                    return club
                drawn = rounds.new_tables(before.club, club)
                if drawn:
                    await self.check_room_for(club_id, len(drawn))
                games = [
                    write_of([Step(created, table_of(game_id, ids.new_keys(), [created]))])
                    for game_id, created in drawn.items()
                ]
                if await self.hub.store.change(self.store.replace, before, club, games):
                    return club

    async def game_count(self, club_id: str) -> int:
        return await self.hub.store.read(self.store.game_count, club_id)

    async def check_room_for(self, club_id: str, new_games: int) -> None:
        seating.check_room_for(new_games, await self.game_count(club_id), self.policy)

    async def results(self, club_id: str, game_ids: list[str]) -> Results:
        return await self.hub.store.read(self.store.results, club_id, game_ids) if game_ids else {}
