"""The parts that run a server's clubs, wired together."""

from ludo.clubs.club import ClubPolicy
from ludo.server.live.analysts import Analysts
from ludo.server.live.background import BackgroundTasks
from ludo.server.live.clubs.office import Office
from ludo.server.live.clubs.pages import Pages
from ludo.server.live.clubs.reviewer import Reviewer
from ludo.server.live.clubs.usher import Usher
from ludo.server.live.hub import Hub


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
