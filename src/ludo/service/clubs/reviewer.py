"""The coach's verdict on each finished game. Any server may work one out, and the first stands."""

import logging
import random
from collections.abc import Callable, Collection

from ludo.clubs.results import Verdict
from ludo.coach import reviews
from ludo.core.color import Color
from ludo.core.errors import LudoError
from ludo.core.game import Game
from ludo.service.analyses import review_lane
from ludo.service.clubs.store import Unreviewed
from ludo.service.hub import Hub
from ludo.service.log import LockedError
from ludo.service.scheduling import BackgroundTasks

# All clubs together take one client's turns at the workers.
_CLIENT = "clubs"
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
    def __init__(self, hub: Hub, background: BackgroundTasks, on_review: Callable[[str], None]) -> None:
        self._log, self._workers, self._background = hub.log, hub.workers, background
        self._on_review = on_review
        self._failed: set[str] = set()  # tried again after a restart, and until then in nobody's way

    def wake(self) -> None:
        self._background.start("reviewing clubs' games", self._review_all())

    async def _review_all(self) -> None:
        tried: set[str] = set()
        locked: set[str] = set()  # clubs, whose games wait for the next round
        while waiting := list(
            {*await self._log.read(self._log.clubs.awaiting_review)} - self._failed - tried
        ):
            random.shuffle(waiting)  # so that two servers seldom take the same game
            tried.update(waiting)
            for game_id in waiting:
                due = await self._log.read(self._log.clubs.unreviewed, game_id)
                if due and due.club_id not in locked:
                    try:
                        await self._review(game_id, due)
                    except LockedError:
                        locked.add(due.club_id)

    async def _review(self, game_id: str, due: Unreviewed) -> None:
        outcome, record, review = due.result.outcome, due.record.encode(), {}
        try:
            if outcome.has_winner:
                review = await self._workers.run(
                    review_lane(record), _CLIENT, verdicts, record, outcome.stood_in
                )
        except Exception as error:
            if isinstance(error, LudoError) and error.reason == "coach_busy":
                raise
            _logger.warning("The coach could not review a club's game: %s", error)
            self._failed.add(game_id)
            return
        await self._log.change(self._log.clubs.add_review, due.club_id, game_id, review)
        self._on_review(due.club_id)
