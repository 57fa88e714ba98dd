"""What a club does to its games: it makes them, seats its members, stops them, and takes in a series."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random

from ludo.clubs import keeping, members, points, rounds, seating
from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.service import ids
from ludo.service.clubs.store import ClubUpdates
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServiceRefusalError
from ludo.tables.apply import Step, steps_from
from ludo.tables.events import Event
from ludo.tables.lobby import NewGame
from ludo.tables.series import steps_across
from ludo.tables.table import Table


def sender_of(token: str | None) -> str:
    if not token:
        raise ClubRefusalError("club_token_missing")
    return ids.digest(token)


class ClubSeating:
    def __init__(self, updates: ClubUpdates) -> None:
        self._updates, self._hub, self._clock = updates, updates.hub, updates.hub.clock

    async def for_members(
        self, club_id: str, token: str | None, request: NewGame, seated: Mapping[str, str]
    ) -> NewGame:
        by = sender_of(token)
        request = seating.for_members((await self._updates.load(club_id)).club, by, request, seated)
        await self._updates.check_room_for(club_id, 1)
        return request

    async def sit(self, club_id: str, by: str, game_id: str, wanted: Sequence[str] | None) -> str:
        """The game's token for this device, which is the same each time."""
        live = await self._hub.get_fresh(game_id)
        club = (await self._updates.load(club_id)).club
        token = ids.derived_token(live.table.keys.token_key, f"sit {by}")

        def plan(series: list[Table]) -> list[Step]:
            events = seating.sit(club, by, live.table, wanted, ids.digest(token), live.context())
            return steps_across(series, live.table, events)

        await self._hub.submit_to_series(live, plan, earlier_too=True)
        return token

    async def call(self, club: Club, game_id: str) -> None:
        await self._submit(game_id, lambda table: seating.call(club, table, self._clock.time()))

    async def excuse(self, club: Club, member: str) -> None:
        """Hand to a bot the seat of someone who has left the evening."""
        for table in club.running_evening.current_tables if club.running_evening else ():
            if member in table.members.values():
                with suppress(ServiceRefusalError):  # a deleted game waits for nobody
                    await self._submit(
                        table.game, lambda table: seating.excuse(club, table, member, self._clock.time())
                    )

    async def begin_evening(self, club_id: str, by: str, request: rounds.NewEvening) -> None:
        await self._updates.update(club_id, lambda club: rounds.begin(club, by, request, self._drawing()))

    async def go_on(self, club_id: str, by: str, after: int, *, calls: bool) -> None:
        async def decide(club: Club) -> Club:
            if not rounds.is_due(club, by, after):
                return club
            results = await (self._call_round(club) if calls else self._evenings_results(club))
            return await self._hub.workers.offload(rounds.go_on, club, by, after, results, self._drawing())

        await self._updates.update_async(club_id, decide)

    async def end_evening(self, club_id: str, by: str) -> None:
        async def decide(club: Club) -> Club:
            club.check_organiser(by)
            return rounds.end(club, by, await self._call_round(club))

        await self._updates.update_async(club_id, decide)

    async def keep(self, live: LiveGame, name: str, request: keeping.Keeping) -> tuple[str, str]:
        """The club's id and its organiser's token, which is derived, so that a repeat gets both again."""

        def with_token(club_id: str) -> tuple[str, str]:
            return club_id, ids.derived_token(live.table.keys.token_key, f"club {club_id} {request.by}")

        series = await self._hub.submit_to_series(live, lambda _: [], earlier_too=True)
        tied_to = {table.club.id for table in series if table.club}
        deleted = {each for each in tied_to if await self._updates.version(each) is None}
        for club_id, token in map(with_token, tied_to - deleted):
            if ids.digest(token) in (await self._updates.load(club_id)).club.tokens:
                return club_id, token
        keeping.check_free(series, deleted)
        seating.check_room_for(len(series), 0, self._updates.policy)
        # Never an id that has been used: a deleted club's games still name it.
        club_id, token = with_token(ids.new_id())
        club, seated = keeping.with_players(
            members.found(club_id, name, ids.digest(token), ids.new_key(), self._clock.time()),
            series,
            request,
            lambda _: ids.new_member_id(),
            self._updates.policy,
        )
        await self._updates.add(club)

        def plan(now: list[Table]) -> list[Step]:
            keeping.check_free(now, {club_id, *deleted})
            return keeping.enrolment(club, now, seated, self._clock.time())

        try:
            await self._hub.submit_to_series(live, plan, earlier_too=True)
        except ClubRefusalError:  # another request was quicker, and may have been this player's too
            await self._updates.delete(club_id)
            return await self.keep(live, name, request)
        return club_id, token

    async def _evenings_results(self, club: Club) -> points.Results:
        return await self._updates.results(club.id, rounds.latest(club).games)

    async def _call_round(self, club: Club) -> points.Results:
        for table in points.tables_in_play(club, rounds.latest(club), await self._evenings_results(club)):
            await self.call(club, table.game)
        return await self._evenings_results(club)

    async def _submit(self, game_id: str, decide: Callable[[Table], list[Event]]) -> None:
        live = await self._hub.get(game_id)
        await self._hub.submit_plan([live], lambda: steps_from(live.table, decide(live.table)))

    def _drawing(self) -> rounds.Drawing:
        return rounds.Drawing(self._clock.time(), Random(), ids.new_id)
