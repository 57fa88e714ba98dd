"""The service's parts wired together, and the periodic rounds that mend what an outage left undone."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ludo import bots
from ludo.service.attendance import Attendance
from ludo.service.bot_turns import BotTurns
from ludo.service.hub import Hub
from ludo.service.limits import CreateKey, Limits, Meters
from ludo.service.live_game import LiveGame
from ludo.service.log import DamagedGameError, DatabaseError, Log
from ludo.service.scheduling import BackgroundTasks, Clock, Workers
from ludo.service.talk import Talk
from ludo.tables.events import Event
from ludo.tables.waiting import Policy

if TYPE_CHECKING:
    from ludo.service.clubs import Clubs

_FOLLOW_SECONDS = 1
_HEARTBEAT_SECONDS = 20
_HEARTBEAT_GAMES_AT_ONCE = 10
_EXPIRY_SECONDS = 3600
_EXPIRED_AT_ONCE = 20
_ADOPTED_AT_ONCE = 50
_logger = logging.getLogger(__name__)


class Service:
    """It does only what it is asked until `start`, which a host calls and a device does not."""

    def __init__(
        self,
        log: Log,
        clock: Clock,
        workers: Workers,
        limits: Limits,
        *,
        keep_days: float | None = None,
        create_key: CreateKey | None = None,
    ) -> None:
        self.log, self.clock, self.workers = log, clock, workers
        self.limits, self.keep_days, self.create_key = limits, keep_days, create_key
        self.meters = Meters(limits, clock)
        bot_names = (*bots.NAMES, *workers.own_bots)
        policy = Policy(bot_names, limits.events_per_game, limits.away_seconds, limits.stalled_seconds)
        self.hub = Hub(log, clock, workers, policy)
        self.background = BackgroundTasks()
        self.bot_turns = BotTurns(self.hub, self.background)
        self.attendance = Attendance(self.hub, self.background)
        self.talk = Talk(self.hub, self.meters)
        self.unreviewed_games = 0  # of clubs, at the last look

    @cached_property
    def clubs(self) -> "Clubs":
        from ludo.service.clubs import Clubs  # here, so that a device, which has no clubs, loads none

        return Clubs(self.hub, self.background, self.limits)

    def start(self) -> None:
        self.bot_turns.start()
        self.attendance.start()
        self.hub.observers.append(self._tell_club)
        _PeriodicRounds(self).start()

    async def close(self) -> None:
        await self.background.close()
        self.attendance.close()
        self.workers.close()
        await self.log.close()

    def _tell_club(self, live: LiveGame, _: Event, is_ours: bool) -> None:
        if is_ours and live.table.club and live.table.status == "over":
            self.clubs.game_ended(live.table.club.id)


class _PeriodicRounds:
    def __init__(self, service: Service) -> None:
        self._service, self._hub, self._log = service, service.hub, service.log
        self._bot_turns_seen: dict[str, int] | None = None
        # Turns that no bot can play, by game and seq. Trying again would only keep their games in memory.
        self._unplayable: set[tuple[str, int]] = set()
        self._is_failing = False

    def start(self) -> None:
        rounds = [
            (self._follow, _FOLLOW_SECONDS),
            (self._heartbeat, _HEARTBEAT_SECONDS),
            (self._look_for_unreviewed, _HEARTBEAT_SECONDS),
            (self._expire, _EXPIRY_SECONDS),
        ]
        for work, seconds in rounds:
            self._service.background.start(work.__name__, self._repeat(work, seconds))

    async def _repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            try:
                await work()
            except DatabaseError as error:
                if not self._is_failing:
                    _logger.warning("Games wait until the database is back: %s", error)
                self._is_failing = True
            except Exception:
                _logger.exception("A periodic round failed")
            await self._service.clock.sleep(seconds)

    async def _follow(self) -> None:
        self._hub.evict_idle(self._service.limits.idle_seconds)
        await self._catch_up_followed_games()
        await self._adopt_bot_turns()
        self._is_failing = False

    async def _catch_up_followed_games(self) -> None:
        followed = {id_: live for id_, live in self._hub.games.items() if live.followers}
        stored = await self._log.seqs(list(followed))
        for game_id, live in followed.items():
            seq = stored.get(game_id)
            if seq is None or seq > live.table.seq:
                self._service.background.start(f"following {game_id}", self._hub.refresh(live, seq))
            self._service.attendance.set_timer(live)
        if followed:
            self._service.background.start("following people", self._hub.directory.refresh(followed.values()))

    async def _adopt_bot_turns(self) -> None:
        """Play the bots' turns that have stood for a whole round, and at the start all of them."""
        turns = await self._log.awaiting_bots()
        seen = turns if self._bot_turns_seen is None else self._bot_turns_seen
        self._bot_turns_seen = turns
        self._unplayable = turns.items() & self._unplayable
        stuck = list((turns.items() & seen.items()) - self._unplayable)
        for game_id, seq in random.sample(stuck, min(len(stuck), _ADOPTED_AT_ONCE)):
            self._service.background.start(f"adopting {game_id}", self._adopt(game_id, seq))

    async def _adopt(self, game_id: str, seq: int) -> None:
        try:
            live = await self._hub.get(game_id)
            await self._hub.refresh(live, seq)
        except DamagedGameError:
            self._unplayable.add((game_id, seq))
            raise
        if self._hub.policy.is_at_limit(live.table) or live.table.is_paused:
            self._unplayable.add((game_id, seq))
        self._service.bot_turns.play(live)

    async def _heartbeat(self) -> None:
        self._service.meters.forget_rested()
        followed = [live for live in self._hub.games.values() if live.followers]
        for count, live in enumerate(followed, start=1):
            self._service.attendance.heartbeat(live)
            if count % _HEARTBEAT_GAMES_AT_ONCE == 0:
                await asyncio.sleep(0.01)  # thousands of pings in one go would delay every move

    async def _look_for_unreviewed(self) -> None:
        self._service.unreviewed_games = len(await self._log.read(self._log.clubs.awaiting_review))
        if self._service.unreviewed_games:
            self._service.clubs.reviewer.wake()

    async def _expire(self) -> None:
        if (days := self._service.keep_days) is not None:
            moment = self._service.clock.time() - days * 86_400
            while await self._log.delete_untouched_since(moment, _EXPIRED_AT_ONCE):
                await asyncio.sleep(0.05)
