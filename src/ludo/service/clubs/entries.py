"""Entering, correcting and withdrawing results from real boards, each in one write with its club."""

from collections.abc import Mapping, Sequence

from ludo.clubs import entering
from ludo.clubs.club import Club
from ludo.clubs.entering import Decided, Side
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Result
from ludo.core.color import Color
from ludo.service import ids
from ludo.service.clubs.seating import ClubSeating
from ludo.service.clubs.store import ClubUpdates


class ResultEntries:
    def __init__(self, updates: ClubUpdates, seating: ClubSeating) -> None:
        self._updates, self._seating, self._clock = updates, seating, updates.hub.clock

    async def enter_game(self, club_id: str, by: str, key: str, sides: Sequence[Side]) -> None:
        """The game's id follows from the key, so whatever is sent again with it is the same game."""

        async def decide(club: Club) -> Decided:
            signature = club.signature(by, self._clock.time())
            game = ids.derived_id(club.token_key, f"result {key}")
            if (before := await self._result(club, game)) is None:
                await self._updates.check_room_for(club.id, 1)
            outcome = entering.game_outcome(club, sides, before, signature.at)
            return entering.enter(club, signature, game, outcome, before, None)

        await self._updates.update_with_results(club_id, decide)

    async def correct_game(
        self, club_id: str, by: str, game: str, sides: Sequence[Side], revision: int
    ) -> None:
        async def decide(club: Club) -> Decided:
            signature = club.signature(by, self._clock.time())
            if (before := await self._result(club, game)) is None:
                raise ClubRefusalError("no_such_club_game")
            outcome = entering.game_outcome(club, sides, before, signature.at)
            return entering.enter(club, signature, game, outcome, before, revision)

        await self._updates.update_with_results(club_id, decide)

    async def enter_table(
        self, club_id: str, by: str, number: int, game: str, places: Mapping[Color, int | None], revision: int
    ) -> None:
        async def decide(club: Club) -> Decided:
            signature = club.signature(by, self._clock.time())
            outcome = entering.table_outcome(await self._updates.evening(club, number), game, places)
            before = await self._result(club, game)
            decided = entering.enter(club, signature, game, outcome, before, revision)
            if before is None or before.finished is not None:
                return decided
            # The game on screen stops first, and may have been won in the meantime.
            await self._seating.call(club, game)
            return entering.enter(club, signature, game, outcome, await self._result(club, game), revision)

        await self._updates.update_with_results(club_id, decide)

    async def withdraw(self, club_id: str, by: str, game: str, revision: int) -> None:
        async def decide(club: Club) -> Decided:
            signature = club.signature(by, self._clock.time())
            return entering.withdraw(club, signature, await self._result(club, game), revision)

        await self._updates.update_with_results(club_id, decide)

    async def correct_points(
        self, club_id: str, by: str, number: int, member: str, points: float, reason: str | None
    ) -> None:
        async def decide(club: Club) -> Club:
            signature = club.signature(by, self._clock.time())
            evening = await self._updates.evening(club, number)
            return entering.correct_points(club, signature, evening, member, points, reason)

        await self._updates.update_async(club_id, decide)

    async def _result(self, club: Club, game: str) -> Result | None:
        return (await self._updates.results(club.id, [game] if ids.is_id(game) else [])).get(game)
