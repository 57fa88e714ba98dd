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
        self._steps: Iterator[None] | None = None

    def review(self, record: bytes) -> Json:
        """The review, or else what has been found so far."""
        if not self._reviewing or self._reviewing[0] != record:
            self._make_room()
            self._reviewing = record, Reviewing(Game.from_record(record), self._notes)
        work = self._reviewing[1]
        return review_view(work.result()) if work_for(work, _REVIEW_SECONDS) else progress_view(work)

    def study(self, table: Table) -> bool:
        """Whether there is more to do."""
        # Taken out while they run, as steps that have raised cannot go on.
        steps, self._steps, studied, self._studied = self._steps, None, self._studied, ("", 0)
        if table.id != studied[0]:
            self._make_room()
            steps = None
        if steps is None and table.game and studied != (table.id, table.seq):
            steps, studied = study(table.game, self._notes), (table.id, table.seq)
        deadline = time.monotonic() + _STUDY_SECONDS
        for _ in steps or ():
            if time.monotonic() >= deadline:
                self._steps = steps
                break
        self._studied = studied
        return self._steps is not None or (table.game is not None and studied[1] != table.seq)

    def _make_room(self) -> None:
        if len(self._notes.rolls) > _MOST_NOTES:
            self._notes, self._steps, self._studied = Notes(), None, ("", 0)
