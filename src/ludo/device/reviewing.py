"""Reviews on a device, whose one thread must also play. The page stores those that are finished."""

import time
from collections.abc import Iterator

from ludo.coach.looks import Notes
from ludo.coach.reviews import Reviewing
from ludo.coach.studying import study
from ludo.core.game import Game
from ludo.service.analyses import Json
from ludo.service.reviews import progress_view, review_view, work_for
from ludo.tables.table import Table

_REVIEW_SECONDS = 0.3
# A press may come at any moment of play, and should not wait as long as a frame.
_STUDY_SECONDS = 0.005
# Of rolls, at about 2 kB each.
_MOST_NOTES = 5000


class DeviceCoach:
    """It keeps its place, so leaving a review loses no work, and what it found in play serves the review."""

    def __init__(self) -> None:
        self._notes = Notes()
        self._reviewing: tuple[bytes, Reviewing] | None = None
        self._studied = ("", 0)  # the game and seq
        self._steps: Iterator[None] = iter(())

    def review(self, record: bytes) -> Json:
        """The review, or else what has been found so far."""
        if not self._reviewing or self._reviewing[0] != record:
            self._make_room()
            self._reviewing = record, Reviewing(Game.from_record(record), self._notes)
        work = self._reviewing[1]
        return review_view(work.result()) if work_for(work, _REVIEW_SECONDS) else progress_view(work)

    def study(self, table: Table) -> bool:
        """Whether there is more to do."""
        if table.game and self._studied != (table.id, table.seq):
            if table.id != self._studied[0]:
                self._make_room()
            self._steps = study(table.game, self._notes)
        # Steps that have raised cannot go on, and are then begun again.
        self._studied, deadline = (table.id, 0), time.monotonic() + _STUDY_SECONDS
        has_more = any(time.monotonic() >= deadline for _ in self._steps)
        self._studied = table.id, table.seq
        return has_more

    def _make_room(self) -> None:
        if len(self._notes.rolls) > _MOST_NOTES:
            self._notes, self._studied = Notes(), ("", 0)
