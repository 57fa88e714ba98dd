"""The parts that run a server's clubs, wired together."""

from ludo.clubs.club import ClubPolicy
from ludo.server.workers import Analysts
from ludo.service.clubs.pages import Pages
from ludo.service.clubs.reviewer import Reviewer
from ludo.service.clubs.seating import Usher
from ludo.service.clubs.store import Office
from ludo.service.hub import Hub
from ludo.service.scheduling import BackgroundTasks


class Clubs:
    def __init__(
        self, hub: Hub, analysts: Analysts, background: BackgroundTasks, most_members: int, most_games: int
    ) -> None:
        self.office = Office(hub, ClubPolicy(most_members, most_games))
        self.pages = Pages(self.office, background)
        self.usher = Usher(self.office)
        self.reviewer = Reviewer(self.office, analysts, background, on_review=self.pages.keep_up)

    def game_ended(self, club_id: str) -> None:
        self.pages.keep_up(club_id)
        self.reviewer.wake()

    async def mark_hinted(self, club_id: str, game_id: str) -> None:
        await self.office.hub.store.change(self.office.store.mark_hinted, club_id, game_id)
