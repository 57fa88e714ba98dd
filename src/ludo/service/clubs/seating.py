"""What a club does to its games: it makes them, seats its members, stops them, and takes in a series."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from ludo.clubs import keeping, members, points, rounds, seating
from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.service import ids
from ludo.service.clubs.store import ClubUpdates
from ludo.service.hub import Change
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServiceRefusalError
from ludo.tables.events import Decision, Event
from ludo.tables.lobby import NewGame
from ludo.tables.table import Table
from ludo.tables.waiting import Context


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

    async def sit(
        self,
        club_id: str,
        by: str,
        game_id: str,
        wanted: Sequence[str] | None,
        contribution: str | None = None,
    ) -> str:
        """The game's token for this device, which is the same each time, and in each rematch."""
        (await self._updates.load(club_id)).club.checked_person(by)
        live = await self._hub.get(game_id)
        token = ids.derived_token(live.table.keys.token_key, f"sit {by}")

        def decide(table: Table, context: Context) -> Decision:
            club = live.club.value if live.club and live.club.key == club_id else None
            if club is None or club.is_deleted:
                raise ClubRefusalError("no_such_club_game")
            return seating.sit(club, by, table, wanted, ids.digest(token), context, contribution)

        await self._hub.carry_out(live, decide)
        return token

    async def call(self, club: Club, game_id: str) -> None:
        await self._submit(game_id, partial(seating.call, club))

    async def excuse(self, club: Club, member: str, *, everywhere: bool = False) -> None:
        """Free the seat of someone who has left the evening, or every seat of one who has left the club."""
        tables = club.running_evening.current_tables if club.running_evening else ()
        games = [table.game for table in tables if member in table.members.values()]
        if everywhere:
            in_play = await self._hub.log.read(self._hub.log.clubs.in_play, club.id)
            games += [
                each.game for each in in_play if member in {club.known(s.member) for s in each.outcome.seats}
            ]
        for game_id in dict.fromkeys(games):
            with suppress(ServiceRefusalError):  # a deleted game waits for nobody
                await self._submit(game_id, lambda table, now: seating.excuse(club, table, member, now))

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

        series: list[Table] = []

        def look(tables: list[Table]) -> Change:
            series[:] = tables
            return Change()

        await self._hub.submit_to_series(live, look, whole=True)
        kept = live.club.value if live.club else None
        if kept and not kept.is_deleted and kept.person_of(ids.digest(with_token(kept.id)[1])):
            return with_token(kept.id)
        keeping.check_free(live.access)
        seating.check_room_for(len(series), 0, self._updates.policy)
        # Never an id that has been used: a deleted club's games still name it.
        club_id, token = with_token(ids.new_id())
        empty = members.found(
            club_id, name, ids.new_member_id(), ids.digest(token), ids.new_key(), self._clock.time()
        )
        club, member_of = keeping.with_players(
            empty, series, live.access, request, ids.new_member_id, self._updates.policy
        )
        await self._updates.add(club)

        def plan(now: list[Table]) -> Change:
            keeping.check_free(live.access)
            return Change(*keeping.enrolment(club, now, live.access, request, member_of, self._clock.time()))

        try:
            await self._hub.submit_to_series(live, plan, whole=True)
        except ClubRefusalError:  # another request was quicker, and may have been this player's too
            await self._updates.delete(club_id)
            return await self.keep(live, name, request)
        await self._hub.directory.refresh([live])
        return club_id, token

    async def _evenings_results(self, club: Club) -> points.Results:
        return await self._updates.results(club.id, rounds.latest(club).games)

    async def _call_round(self, club: Club) -> points.Results:
        for table in points.tables_in_play(club, rounds.latest(club), await self._evenings_results(club)):
            await self.call(club, table.game)
        return await self._evenings_results(club)

    async def _submit(self, game_id: str, decide: Callable[[Table, float], list[Event]]) -> None:
        live = await self._hub.get(game_id)
        await self._hub.carry_out(live, lambda table, context: Decision(decide(table, context.now)))

    def _drawing(self) -> rounds.Drawing:
        return rounds.Drawing(self._clock.time(), Random(), ids.new_id)
