"""Work done on a schedule. Most of it mends what a crash, an outage or a lost notice left undone."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ludo.server.live.turn_timers import TurnTimers
from ludo.server.storage.database import DamagedGameError, DatabaseError
from ludo.service.attendance import Attendance
from ludo.service.bot_turns import BotTurns
from ludo.service.hub import Hub
from ludo.service.scheduling import BackgroundTasks

_FOLLOW_SECONDS = 1
_HEARTBEAT_SECONDS = 20
_HEARTBEAT_GAMES_AT_ONCE = 10
_EXPIRY_SECONDS = 3600
_EXPIRED_AT_ONCE = 20
_ADOPTED_AT_ONCE = 50
_logger = logging.getLogger(__name__)


@dataclass
class PeriodicRounds:
    hub: Hub
    background: BackgroundTasks
    bot_turns: BotTurns
    timers: TurnTimers
    attendance: Attendance
    idle_seconds: float
    keep_days: float | None
    on_heartbeat: Callable[[], None]
    on_unreviewed: Callable[[int], None]

    def __post_init__(self) -> None:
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
            self.background.start(work.__name__, self._repeat(work, seconds))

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
            await asyncio.sleep(seconds)

    async def _follow(self) -> None:
        self.hub.evict_idle(self.idle_seconds)
        await self._catch_up_followed_games()
        await self._adopt_bot_turns()
        self._is_failing = False

    async def _catch_up_followed_games(self) -> None:
        followed = {id_: live for id_, live in self.hub.games.items() if live.audience.followers}
        stored = await self.hub.store.read(self.hub.log.seqs, list(followed))
        for game_id, live in followed.items():
            seq = stored.get(game_id)
            if seq is None or seq > live.table.seq:
                self.background.start(f"following {game_id}", self.hub.refresh(live, seq))
            self.timers.set(live)

    async def _adopt_bot_turns(self) -> None:
        """Play the bots' turns that have stood for a whole round, and at the start all of them."""
        turns = await self.hub.store.read(self.hub.log.awaiting_bots)
        seen = turns if self._bot_turns_seen is None else self._bot_turns_seen
        self._bot_turns_seen = turns
        self._unplayable = turns.items() & self._unplayable
        stuck = list((turns.items() & seen.items()) - self._unplayable)
        for game_id, seq in random.sample(stuck, min(len(stuck), _ADOPTED_AT_ONCE)):
            self.background.start(f"adopting {game_id}", self._adopt(game_id, seq))

    async def _adopt(self, game_id: str, seq: int) -> None:
        try:
            live = await self.hub.get(game_id)
            await self.hub.refresh(live, seq)
        except DamagedGameError:
            self._unplayable.add((game_id, seq))
            raise
        if self.hub.policy.is_at_limit(live.table):
            self._unplayable.add((game_id, seq))
        self.bot_turns.play(live)

    async def _heartbeat(self) -> None:
        self.on_heartbeat()
        followed = [live for live in self.hub.games.values() if live.audience.followers]
        for count, live in enumerate(followed, start=1):
            self.attendance.heartbeat(live)
            if count % _HEARTBEAT_GAMES_AT_ONCE == 0:
                await asyncio.sleep(0.01)  # thousands of pings in one go would delay every move

    async def _look_for_unreviewed(self) -> None:
        self.on_unreviewed(len(await self.hub.store.read(self.hub.log.awaiting_review)))

    async def _expire(self) -> None:
        days = self.keep_days
        if days is not None:
            moment = time.time() - days * 86_400
            delete = self.hub.log.delete_untouched_since
            while await self.hub.store.change(delete, moment, _EXPIRED_AT_ONCE):
                await asyncio.sleep(0.05)
