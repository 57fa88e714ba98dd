"""Bots' turns. Any server may try to play one: the log lets one succeed."""

import asyncio
import logging
import secrets

from ludo import bots
from ludo.core.game import Game
from ludo.server.live.background import BackgroundTasks
from ludo.server.live.game import LiveGame
from ludo.server.live.hub import Hub
from ludo.server.live.workers import Lane, Workers
from ludo.server.refusals import ServerRefusalError
from ludo.tables.commands import BotActs
from ludo.tables.events import Created, Event, SeatChanged
from ludo.tables.table import STAND_IN, Table

# These answer in microseconds and load no compiler; any other bot thinks in a worker.
_QUICK_BOTS = ("random", "easy", "medium")
# Bots never pause, so without a cap a few hundred games of them would crowd out people's commands.
_BOT_WRITES_AT_ONCE = 16
# Each game has one turn waiting at most. One that finds no place is taken up again by a periodic round.
_LANE = Lane("bots", places=4000)
_logger = logging.getLogger(__name__)


def choose(bot: str, position: str, rules: str) -> str:
    """A bot is given the position alone, so it can learn nothing of the dice to come."""
    game = Game.from_position(position, rules=rules)
    return str(bots.get(bot, seed=secrets.randbits(32)).choose(game))


def _warm_up(bot: str) -> None:
    choose(bot, "red:0,5,12,30 yellow:0,0,8,40 turn:red die:6", "classic")


class BotTurns:
    def __init__(self, hub: Hub, background: BackgroundTasks) -> None:
        self._hub = hub
        self._background = background
        self._workers = Workers(_LANE)
        self._writes = asyncio.Semaphore(_BOT_WRITES_AT_ONCE)
        self._warm_bots = set(_QUICK_BOTS)
        hub.observers.append(self._observe)

    def close(self) -> None:
        self._workers.close()

    def play(self, live: LiveGame) -> None:
        if self._bot_to_act(live) is not None:
            self._background.start(f"the bots of {live.table.id}", self._play_bots(live))

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        if is_ours:
            self.play(live)
        if isinstance(event, Created | SeatChanged):
            self._warm(live.table)

    def _warm(self, table: Table) -> None:
        """Compile while the people are still taking their seats."""
        for seat in table.seats.values():
            if seat.bot is not None and seat.bot not in self._warm_bots:
                self._warm_bots.add(seat.bot)
                self._background.start(f"warming up {seat.bot}", self._workers.run("", _warm_up, seat.bot))

    def _bot_to_act(self, live: LiveGame) -> str | None:
        return None if self._hub.policy.is_at_limit(live.table) else live.table.acting_bot

    async def _play_bots(self, live: LiveGame) -> None:
        while (bot := self._bot_to_act(live)) is not None:
            await self._act(live, bot)

    async def _act(self, live: LiveGame, bot: str) -> None:
        seq, game = live.table.seq, live.table.started_game
        moves = game.legal_moves
        move = await self._choose(bot, live.table) if len(moves) > 1 else str(moves[0]) if moves else None
        async with self._writes:
            await self._hub.submit(live, BotActs(seq, move))

    async def _choose(self, bot: str, table: Table) -> str:
        game = table.started_game
        question = (str(game.position), str(game.rules))
        if bot in _QUICK_BOTS:
            return choose(bot, *question)
        # Games of bots alone share one turn at the workers, so that no number of them keeps a person waiting.
        has_people = any(seat.bot is None for seat in table.seats.values())
        try:
            return await self._workers.run(table.id if has_people else "", choose, bot, *question)
        except Exception as error:
            if isinstance(error, ServerRefusalError) and error.reason == "coach_busy":
                raise
            # A weaker move is better than a game that never goes on.
            _logger.exception("The bot %s failed, so %s moves for it", bot, STAND_IN)
            return choose(STAND_IN, *question)
