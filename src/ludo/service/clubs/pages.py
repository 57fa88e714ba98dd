"""What a club's pages show. Each version is made and compressed once, however many phones ask for it."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from functools import cached_property

from ludo.clubs import evening_views, protocol, views
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.standings import History, Tally, count_up_to
from ludo.clubs.views import GAMES_PER_PAGE, Shown
from ludo.service.clubs.exporting import export_pieces
from ludo.service.clubs.store import ClubUpdates, KeptTally, StoredClub
from ludo.service.codec import to_json
from ludo.service.hub import Hub
from ludo.service.log import DatabaseError
from ludo.service.prepared import Prepared, SharedFields, prepared
from ludo.service.scheduling import BackgroundTasks

_CLUBS_IN_MEMORY = 64
# Up to this many results are counted afresh for each page. With more, the tally is stored again.
MOST_UNTALLIED = 50

Counted = tuple[Tally, dict[str, History]]


class Page:
    """One version of a club. Making it takes milliseconds, and showing it to one more reader far less."""

    def __init__(self, shown: Shown, policy: ClubPolicy) -> None:
        self.shown, self.anyones = shown, views.page(shown, policy)
        self._policy = policy
        self.extracts: dict[Callable[[Shown], Prepared], Prepared] = {}
        own = views.own_part(None, 0, shown, self.anyones)
        self._shared = SharedFields({key: value for key, value in self.anyones.items() if key not in own})

    def seen_by(self, by: str | None, now: float) -> Prepared:
        if not self.shown.club.may_see(by):
            return prepared(to_json(views.door(self.shown, by, now, self._policy)))
        return self._shared.completed(views.own_part(by, now, self.shown, self.anyones))

    @cached_property
    def projection(self) -> Prepared:
        return prepared(to_json(views.projection(self.shown, self._policy)))


class Pages:
    def __init__(self, updates: ClubUpdates, background: BackgroundTasks) -> None:
        self._updates, self._background = updates, background
        self._store, self._read = updates.hub.log.clubs, updates.hub.log.read
        self._offload = updates.hub.workers.offload
        self._tallies = _Tallies(updates.hub, background)
        self._latest: OrderedDict[str, tuple[int, asyncio.Task[Page]]] = OrderedDict()

    async def at(self, club_id: str, version: int | None) -> Page:
        """The page of a version that has just been read, or of a later one."""
        known = self._latest.pop(club_id, None)
        if version is None:
            raise ClubRefusalError("no_such_club")
        if known is None or known[0] != version or (known[1].done() and known[1].exception()):
            known = version, asyncio.create_task(self._made(club_id, after=known and known[1]))
        self._latest[club_id] = known
        if len(self._latest) > _CLUBS_IN_MEMORY:
            self._latest.popitem(last=False)
        return await asyncio.shield(known[1])

    def forget(self, club_id: str) -> None:
        self._latest.pop(club_id, None)

    async def extract(self, page: Page, make: Callable[[Shown], Prepared]) -> Prepared:
        """What is the same for everyone, made when it is first asked for."""
        if make not in page.extracts:
            page.extracts[make] = await self._offload(make, page.shown)
        return page.extracts[make]

    async def member(self, club_id: str, member: str) -> protocol.ClubMemberView:
        stored = await self._updates.load(club_id)
        club, member = stored.club, stored.club.checked_member(member)
        tally, histories = await self._tallies.count(stored, [member])
        past = await self._read(self._store.past, club_id, GAMES_PER_PAGE + 1, None, club.ids_of(member))
        return await self._offload(views.member_page, club, member, tally, histories[member], past)

    async def past(self, club_id: str, before: int | None, member: str | None) -> protocol.ClubGames:
        club = (await self._updates.load(club_id)).club
        of = club.ids_of(club.checked_member(member)) if member else []
        results = await self._read(self._store.past, club_id, GAMES_PER_PAGE + 1, before, of)
        return views.past_games((await self._updates.load(club_id)).club, results)

    async def evening(self, club: Club, number: int) -> protocol.Evening:
        evening = await self._updates.evening(club, number)
        results = await self._updates.results(club.id, evening.games)
        return await self._offload(evening_views.evening, club, evening, results)

    async def export(self, club_id: str, organiser: str) -> AsyncIterator[bytes]:
        stored = await self._updates.load(club_id)
        tally, _ = await self._tallies.count(stored)
        pieces = export_pieces(self._store, stored, tally, organiser)
        while piece := await self._read(next, pieces, b""):
            yield piece

    def keep_up(self, club_id: str) -> None:
        """Count as results come, so that a club that nobody looks at has little left to count."""
        self._background.start(f"counting for the club {club_id}", self._keep_up(club_id))

    async def _keep_up(self, club_id: str) -> None:
        stored = await self._updates.load(club_id)
        if (await self._read(self._store.kept_tally, stored.club, False)).untallied > MOST_UNTALLIED:
            self._tallies.keep_soon(stored)

    async def _made(self, club_id: str, after: "asyncio.Task[Page] | None") -> Page:
        if after is not None:
            await asyncio.wait([after])  # which may be counting from the start, and leaves its tally for this
        version = await self._updates.version(club_id) or 0
        if after is not None and not after.exception() and after.result().shown.version == version:
            return after.result()
        # The club is read after its games, so that it knows every member whom they name.
        in_play = await self._read(self._store.in_play, club_id)
        past = await self._read(self._store.past, club_id, GAMES_PER_PAGE + 1)
        stored = await self._updates.load(club_id)
        club = stored.club
        tally, _ = await self._tallies.count(stored)
        results = await self._updates.results(club_id, club.evening.games if club.evening else [])
        shown = Shown(club, version, tally, in_play, past, results)
        return await self._offload(Page, shown, self._updates.policy)


class _Tallies:
    """A club's tally, carried on from the one that is stored. Storing it only saves work, and may fail."""

    def __init__(self, hub: Hub, background: BackgroundTasks) -> None:
        self._log, self._workers, self._background = hub.log, hub.workers, background

    async def count(self, stored: StoredClub, members: Collection[str] = ()) -> Counted:
        """With the histories of these members, at least."""
        kept = await self._log.read(self._log.clubs.kept_tally, stored.club, bool(members))
        if kept.untallied > MOST_UNTALLIED:
            if not kept.is_kept:  # it must all be counted, which is not to be done twice
                return await self._count_and_keep(stored, kept)
            self.keep_soon(stored)
        return await self._workers.offload(_counted, stored, kept, members)

    def keep_soon(self, stored: StoredClub) -> None:
        self._background.start(f"keeping the tally of {stored.club.id}", self._keep(stored))

    async def _keep(self, stored: StoredClub) -> None:
        await self._count_and_keep(
            stored, await self._log.read(self._log.clubs.kept_tally, stored.club, True)
        )

    async def _count_and_keep(self, stored: StoredClub, kept: KeptTally) -> Counted:
        counted = await self._workers.offload(_counted, stored, kept, stored.club.members)
        with suppress(DatabaseError):  # a full disk must not hide the standings
            await self._log.change(self._log.clubs.keep_tally, stored, *counted)
        return counted


def _counted(stored: StoredClub, kept: KeptTally, members: Collection[str]) -> Counted:
    tally, histories, results = kept.parse(members)
    count_up_to(stored.version, stored.club, results, tally, histories)
    return tally, histories
