"""The parts of one running server, wired together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ludo import bots
from ludo.server.http.addresses import Addresses
from ludo.server.http.create_key import CreateKey
from ludo.server.live.periodic import PeriodicRounds
from ludo.server.live.turn_timers import TurnTimers
from ludo.server.own_bots import HostedBot
from ludo.server.storage.games import GameLog
from ludo.server.workers import Analysts
from ludo.service.attendance import Attendance
from ludo.service.bot_turns import BotTurns
from ludo.service.hub import Hub
from ludo.service.limits import Limits, Meters
from ludo.service.live_game import LiveGame
from ludo.service.scheduling import BackgroundTasks
from ludo.tables.events import Event
from ludo.tables.waiting import Policy

if TYPE_CHECKING:
    from ludo.server.live.clubs.service import Clubs


@dataclass(frozen=True)
class Settings:
    addresses: Addresses
    limits: Limits = field(default_factory=Limits)
    keep_days: float | None = None
    may_open_to_home: bool = False
    create_key: CreateKey | None = None
    metrics_address: str | None = None
    own_bots: Mapping[str, str] = field(default_factory=dict)  # by name: how the host said to load each


class Services:
    def __init__(self, log: GameLog, settings: Settings, listen_on: Callable[[str], None]) -> None:
        self.settings = settings
        self.listen_on = listen_on
        self.meters = Meters(settings.limits)
        limits = settings.limits
        own_bots = {name: HostedBot(text, limits.bot_seconds) for name, text in settings.own_bots.items()}
        bot_names = (*bots.NAMES, *own_bots)
        self.hub = Hub(
            log, Policy(bot_names, limits.events_per_game, limits.away_seconds, limits.stalled_seconds)
        )
        self._background = BackgroundTasks()
        self._timers = TurnTimers(self.hub, self._background)
        self._bot_turns = BotTurns(self.hub, self._background, own_bots)
        self.attendance = Attendance(self.hub, self._timers, self._background)
        self.analysts = Analysts()
        self.unreviewed_games = 0  # of clubs, at the last look
        self.hub.observers.append(self._tell_club)

    @cached_property
    def clubs(self) -> "Clubs":
        from ludo.server.live.clubs.service import Clubs  # here, so that a server with no clubs loads none

        limits = self.settings.limits
        return Clubs(
            self.hub, self.analysts, self._background, limits.members_per_club, limits.games_per_club
        )

    def start(self) -> None:
        self.attendance.notices.start()
        PeriodicRounds(
            self.hub,
            self._background,
            self._bot_turns,
            self._timers,
            self.attendance,
            self.settings.limits.idle_seconds,
            self.settings.keep_days,
            on_heartbeat=self.meters.forget_rested,
            on_unreviewed=self._review,
        ).start()

    async def close(self) -> None:
        await self._background.close()
        self._timers.close()
        self._bot_turns.close()
        self.analysts.close()
        await self.hub.close()
        await self.attendance.notices.close()
        self.hub.log.engine.dispose()

    def _tell_club(self, live: LiveGame, _: Event, is_ours: bool) -> None:
        if is_ours and live.table.club and live.table.status == "over":
            self.clubs.game_ended(live.table.club.id)

    def _review(self, count: int) -> None:
        self.unreviewed_games = count
        if count:
            self.clubs.reviewer.wake()
