"""Bots' turns and the turn timer. Any server may try either: the log lets one succeed."""

import asyncio
import logging
import secrets
import time

from ludo import bots
from ludo.core.game import Game
from ludo.server.live.background import Chores
from ludo.server.live.game import LiveGame
from ludo.server.live.hub import Hub
from ludo.server.live.workers import Workers
from ludo.tables import play
from ludo.tables.table import STAND_IN, Event, Table

# These answer in microseconds and load no compiler; any other bot thinks in a worker.
_QUICK_BOTS = ("random", "easy", "medium")
# Bots never pause, so without a cap a few hundred games of them would crowd out people's commands.
_BOT_WRITES_AT_ONCE = 16
_logger = logging.getLogger(__name__)


def choose(bot: str, position: str, rules: str) -> str:
    """A bot is given the position alone, so it can learn nothing of the dice to come."""
    game = Game.from_position(position, rules=rules)
    return str(bots.get(bot, seed=secrets.randbits(32)).choose(game))


def _warm_up(bot: str) -> None:
    choose(bot, "red:0,5,12,30 yellow:0,0,8,40 turn:red die:6", "classic")


class Autoplay:
    def __init__(self, hub: Hub, chores: Chores) -> None:
        self._hub = hub
        self._chores = chores
        self._workers = Workers()
        self._writes = asyncio.Semaphore(_BOT_WRITES_AT_ONCE)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._warm_bots = set(_QUICK_BOTS)
        hub.observers.append(self._observe)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._workers.close()

    def play_bots(self, live: LiveGame) -> None:
        if live.table.acting_bot is not None:
            self._chores.start(f"the bots of {live.table.id}", self._play_bots(live))

    def set_timer(self, live: LiveGame) -> None:
        if timer := self._timers.pop(live.table.id, None):
            timer.cancel()
        # The servers that players are connected to keep the time; with none, nobody does.
        if live.audience.here.colors and (time_left := live.time_left) is not None:
            loop = asyncio.get_running_loop()
            self._timers[live.table.id] = loop.call_later(time_left + 0.02, self._ring, live)

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        self.set_timer(live)
        if is_ours:
            self.play_bots(live)
        if event["type"] in ("created", "seat"):
            self._warm(live.table)

    def _warm(self, table: Table) -> None:
        """Compile while the people are still taking their seats."""
        for seat in table.seats.values():
            if seat.bot is not None and seat.bot not in self._warm_bots:
                self._warm_bots.add(seat.bot)
                self._chores.start(f"warming up {seat.bot}", self._workers.run(_warm_up, seat.bot))

    def _ring(self, live: LiveGame) -> None:
        del self._timers[live.table.id]
        self._chores.start(f"the timer of {live.table.id}", self._time_out(live))

    async def _time_out(self, live: LiveGame) -> None:
        def decide(table: Table) -> Event | None:
            deadline = live.deadline
            return play.time_out(table) if deadline and deadline <= time.time() else None

        await self._hub.submit(live, decide)

    async def _play_bots(self, live: LiveGame) -> None:
        while (bot := live.table.acting_bot) is not None:
            await self._act(live, bot)

    async def _act(self, live: LiveGame, bot: str) -> None:
        seen = live.table
        game = seen.started_game
        if not game.legal_moves:
            event = play.fair_roll(seen)
        elif len(game.legal_moves) == 1:
            event = play.legal_move(seen, str(game.legal_moves[0]))
        else:
            event = play.legal_move(seen, await self._choose(bot, game))
        async with self._writes:
            await self._hub.submit(live, lambda table: event if table.seq == seen.seq else None)

    async def _choose(self, bot: str, game: Game) -> str:
        question = (str(game.position), str(game.rules))
        if bot in _QUICK_BOTS:
            return choose(bot, *question)
        try:
            return await self._workers.run(choose, bot, *question)
        except Exception:  # a weaker move is better than a game that never goes on
            _logger.exception("The bot %s failed, so %s moves for it", bot, STAND_IN)
            return choose(STAND_IN, *question)
