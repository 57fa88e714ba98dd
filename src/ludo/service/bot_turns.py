"""Bots' turns. Any server may try to play one: the log lets one succeed."""

import asyncio
import logging
from collections.abc import Mapping

from ludo.hosting.bot_moves import choose, question_at, unchosen_act
from ludo.server.own_bots import HostedBot
from ludo.server.worker_pool import Lane, Workers
from ludo.service.hub import Hub
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.service.scheduling import BackgroundTasks
from ludo.tables.commands import BotActs, BotFails
from ludo.tables.events import Event
from ludo.tables.table import STAND_IN, Table

# These answer in microseconds; any other bot thinks in a worker.
_QUICK_BOTS = ("random", "easy", "medium")
# Bots never pause, so without a cap a few hundred games of them would crowd out people's commands.
_BOT_WRITES_AT_ONCE = 16
# Each game has one turn waiting at most. One that finds no place is taken up again by a periodic round.
_LANE = Lane("bots", places=4000)
_logger = logging.getLogger(__name__)


class BotTurns:
    def __init__(self, hub: Hub, background: BackgroundTasks, own_bots: Mapping[str, HostedBot]) -> None:
        self._hub = hub
        self._background = background
        self._workers = Workers(_LANE)
        self._writes = asyncio.Semaphore(_BOT_WRITES_AT_ONCE)
        self._own_bots = own_bots
        hub.observers.append(self._observe)

    def close(self) -> None:
        self._workers.close()
        for bot in self._own_bots.values():
            bot.close()

    def play(self, live: LiveGame) -> None:
        if self._bot_to_act(live) is not None:
            self._background.start(f"the bots of {live.table.id}", self._play_bots(live))

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        if is_ours:
            self.play(live)

    def _bot_to_act(self, live: LiveGame) -> str | None:
        return None if self._hub.policy.is_at_limit(live.table) else live.table.acting_bot

    async def _play_bots(self, live: LiveGame) -> None:
        while (bot := self._bot_to_act(live)) is not None:
            await self._act(live, bot)

    async def _act(self, live: LiveGame, bot: str) -> None:
        command = await self._command_of(bot, live.table)
        async with self._writes:
            await self._hub.submit(live, command)

    async def _command_of(self, bot: str, table: Table) -> BotActs | BotFails:
        if bot not in self._hub.policy.bots:
            return _failure(table, f"this server was started without the bot {bot}")
        if act := unchosen_act(table):
            return act
        question = question_at(table)
        if bot in _QUICK_BOTS:
            return BotActs(table.seq, choose(bot, question))
        # Games of bots alone share one turn at the workers, so that no number of them keeps a person waiting.
        visitor = table.id if any(seat.bot is None for seat in table.seats.values()) else ""
        own = self._own_bots.get(bot)
        thinking = own.choose(visitor, table) if own else self._workers.run(visitor, choose, bot, question)
        try:
            return BotActs(table.seq, await thinking)
        except Exception as error:
            reason = error.reason if isinstance(error, ServerRefusalError) else None
            if reason == "coach_busy":
                raise
            if own:
                return _failure(table, f"{bot} overran or ended its process" if reason else str(error))
            # A weaker move is better than a game that never goes on.
            _logger.exception("The bot %s failed, so %s moves for it", bot, STAND_IN)
            return BotActs(table.seq, choose(STAND_IN, question))


def _failure(table: Table, cause: str) -> BotFails:
    """The seat changes hands for all to see, or the stand-in's moves would pass for this bot's."""
    _logger.warning("%s takes over at %s: %s", STAND_IN, table.started_game.position, cause)
    return BotFails(table.seq)
