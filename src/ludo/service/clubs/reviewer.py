"""The coach's verdict on each finished game. Any server may work one out, and the first stands."""

import logging
import random
from collections.abc import Callable, Collection

from ludo.clubs.results import Verdict
from ludo.coach import reviews
from ludo.core.color import Color
from ludo.core.errors import LudoError
from ludo.core.game import Game
from ludo.server.workers import Analysts
from ludo.service.clubs.store import Office
from ludo.service.scheduling import BackgroundTasks

# All clubs together take one visitor's turns at the workers.
_VISITOR = "clubs"
_logger = logging.getLogger(__name__)


def verdicts(record: bytes, stood_in: Collection[int]) -> dict[Color, Verdict]:
    """A move that a bot chose for a person costs them nothing."""
    review, not_theirs = reviews.review(Game.from_record(record)), set(stood_in)
    own = [decision for decision in review.decisions if decision.entry not in not_theirs]
    return {
        color: Verdict(round(player.luck, 4), round(sum((d.loss for d in own if d.color == color), 0.0), 4))
        for color, player in review.players.items()
    }


class Reviewer:
    def __init__(
        self,
        office: Office,
        analysts: Analysts,
        background: BackgroundTasks,
        on_review: Callable[[str], None],
    ) -> None:
        self._office, self._analysts, self._background = office, analysts, background
        self._on_review = on_review
        self._failed: set[str] = set()  # tried again after a restart, and until then in nobody's way

    def wake(self) -> None:
        self._background.start("reviewing clubs' games", self._review_all())

    async def _review_all(self) -> None:
        hub = self._office.hub
        while waiting := list({*await hub.store.read(hub.log.awaiting_review)} - self._failed):
            random.shuffle(waiting)  # so that two servers seldom take the same game
            for game_id in waiting:
                await self._review(game_id)

    async def _review(self, game_id: str) -> None:
        store, calls = self._office.store, self._office.hub.store
        if (due := await calls.read(store.unreviewed, game_id)) is None:
            return
        outcome, review = due.result.outcome, {}
        try:
            if outcome.has_winner:
                review = await self._analysts.study(_VISITOR, verdicts, due.record.encode(), outcome.stood_in)
        except Exception as error:
            if isinstance(error, LudoError) and error.reason == "coach_busy":
                raise
            _logger.warning("The coach could not review a club's game: %s", error)
            self._failed.add(game_id)
            return
        await calls.change(store.add_review, due.club_id, game_id, review)
        self._on_review(due.club_id)
