"""The parts that run clubs, wired together."""

from ludo.clubs.club import ClubPolicy
from ludo.service.clubs.entries import ResultEntries
from ludo.service.clubs.pages import Pages
from ludo.service.clubs.readers import Readers
from ludo.service.clubs.reviewer import Reviewer
from ludo.service.clubs.seating import ClubSeating
from ludo.service.clubs.store import ClubUpdates
from ludo.service.hub import Hub
from ludo.service.limits import Limits
from ludo.service.scheduling import BackgroundTasks


class Clubs:
    def __init__(self, hub: Hub, background: BackgroundTasks, limits: Limits) -> None:
        self.policy = ClubPolicy(limits.members_per_club, limits.games_per_club)
        self.updates = ClubUpdates(hub, self.policy)
        self.pages = Pages(self.updates, background)
        self.readers = Readers(self.updates.version, hub.log.give_way)
        self.seating = ClubSeating(self.updates)
        self.entries = ResultEntries(self.updates, self.seating)
        self.reviewer = Reviewer(hub, background, on_review=self.pages.keep_up)

    def game_ended(self, club_id: str) -> None:
        self.pages.keep_up(club_id)
        self.reviewer.wake()
