"""A club's tally, carried on from the one that is stored. Storing it only saves work, and may fail."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from ludo.clubs.standings import History, Tally, count_up_to
from ludo.server.storage.clubs import KeptTally, StoredClub
from ludo.server.storage.database import DatabaseError
from ludo.service.clubs.store import Office
from ludo.service.scheduling import BackgroundTasks

# Up to this many results are counted afresh for each page. With more, the tally is stored again.
MOST_UNTALLIED = 50

Counted = tuple[Tally, dict[str, History]]


class Tallies:
    def __init__(self, office: Office, background: BackgroundTasks) -> None:
        self._store, self._calls, self._background = office.store, office.hub.store, background

    async def count(self, stored: StoredClub, members: Collection[str] = ()) -> Counted:
        """With the histories of these members, at least."""
        kept = await self._kept(stored, with_histories=bool(members))
        if len(kept.rows) > MOST_UNTALLIED:
            if kept.tally is None:  # it must all be counted, which is not to be done twice
                return await self._count_and_keep(stored, kept)
            self._background.start(f"keeping the tally of {stored.club.id}", self._keep(stored))
        return await asyncio.to_thread(_counted, stored, kept, members)

    async def _kept(self, stored: StoredClub, *, with_histories: bool) -> KeptTally:
        return await self._calls.read(
            lambda: self._store.kept_tally(stored.club, with_histories=with_histories)
        )

    async def _keep(self, stored: StoredClub) -> None:
        await self._count_and_keep(stored, await self._kept(stored, with_histories=True))

    async def _count_and_keep(self, stored: StoredClub, kept: KeptTally) -> Counted:
        counted = await asyncio.to_thread(_counted, stored, kept, stored.club.members)
        with suppress(DatabaseError):  # a full disk must not hide the standings
            await self._calls.change(self._store.keep_tally, stored, *counted)
        return counted


def _counted(stored: StoredClub, kept: KeptTally, members: Collection[str]) -> Counted:
    tally, histories, results = kept.parsed(members)
    count_up_to(stored.version, stored.club, results, tally, histories)
    return tally, histories
