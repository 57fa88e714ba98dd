"""The parts of one running server, wired together."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ludo.server.http.addresses import Addresses
from ludo.server.http.limits import Limits, Meters
from ludo.server.live.attendance import Company
from ludo.server.live.background import Chores
from ludo.server.live.bot_turns import Autoplay
from ludo.server.live.hub import Hub
from ludo.server.live.workers import Workers, end_all_workers
from ludo.server.storage.log import GameLog

_MAX_WAITING_ANALYSES = 100


@dataclass(frozen=True)
class Settings:
    addresses: Addresses
    limits: Limits = field(default_factory=Limits)
    keep_days: float | None = None
    may_open_to_home: bool = False


class Services:
    def __init__(self, log: GameLog, settings: Settings, listen_on: Callable[[str], None]) -> None:
        self.settings = settings
        self.listen_on = listen_on
        self.meters = Meters(settings.limits)
        self.chores = Chores()
        self.hub = Hub(log)
        self.autoplay = Autoplay(self.hub, self.chores)
        self.company = Company(self.hub, self.autoplay, self.chores)
        # Apart from the bots' workers, so that a long review delays no bot's move.
        self.analysts = Workers(_MAX_WAITING_ANALYSES)

    async def close(self) -> None:
        await self.chores.close()
        self.autoplay.close()
        self.analysts.close()
        end_all_workers()
        await self.hub.close()
        await self.company.notices.close()
        self.hub.log.engine.dispose()
