"""Bots' turns. Any server may try to play one: the log lets one succeed."""

import asyncio
import hmac
import logging
from typing import NamedTuple

from ludo import bots
from ludo.core.game import Game
from ludo.service.hub import Hub
from ludo.service.live_game import LiveGame
from ludo.service.scheduling import BackgroundTasks, Lane
from ludo.tables.commands import BotActs, BotFails
from ludo.tables.events import Event
from ludo.tables.refusals import RefusalError
from ludo.tables.table import STAND_IN, Table

# These answer in microseconds; any other bot thinks in a worker.
_QUICK_BOTS = ("random", "easy", "medium")
# Bots never pause, so without a cap a few hundred games of them would crowd out people's commands.
_BOT_WRITES_AT_ONCE = 16
_logger = logging.getLogger(__name__)


class BotTurns:
    def __init__(self, hub: Hub, background: BackgroundTasks) -> None:
        self._hub, self._background = hub, background
        self._writes = asyncio.Semaphore(_BOT_WRITES_AT_ONCE)

    def start(self) -> None:
        """From now on, bots play unasked."""
        self._hub.observers.append(self._observe)

    def play(self, live: LiveGame) -> None:
        if self._bot_to_act(live) is not None:
            self._background.start(f"the bots of {live.table.id}", self._play_bots(live))

    async def act(self, live: LiveGame) -> bool:
        """Make one roll or move. False if no bot is to act."""
        if (bot := self._bot_to_act(live)) is None:
            return False
        command = await self._command_of(bot, live.table)
        async with self._writes:
            await self._hub.submit(live, command)
        return True

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        if is_ours:
            self.play(live)

    def _bot_to_act(self, live: LiveGame) -> str | None:
        return None if self._hub.policy.is_at_limit(live.table) else live.table.acting_bot

    async def _play_bots(self, live: LiveGame) -> None:
        while await self.act(live):
            pass

    async def _command_of(self, bot: str, table: Table) -> BotActs | BotFails:
        if table.started_game.turn in table.resigned:  # which a position does not show, and bars some moves
            game = table.started_game
            return BotActs(
                table.seq, str(bots.get(STAND_IN).choose(game.copy())) if game.legal_moves else None
            )
        if bot not in self._hub.policy.bots:
            return _failure(table, f"this server was started without the bot {bot}")
        if len(moves := table.started_game.legal_moves) < 2:
            return BotActs(table.seq, str(moves[0]) if moves else None)
        question, workers = _question_at(table), self._hub.workers
        if bot in _QUICK_BOTS:
            return BotActs(table.seq, _choose(bot, question))
        # Games of bots alone share one turn at the workers, so that no number of them keeps a person waiting.
        client = table.id if any(seat.bot is None for seat in table.seats.values()) else ""
        try:
            if bot in workers.own_bots:
                return BotActs(table.seq, await workers.ask_own_bot(bot, client, table))
            return BotActs(table.seq, await workers.run(Lane.BOTS, client, _choose, bot, question))
        except Exception as error:
            reason = error.reason if isinstance(error, RefusalError) else None
            if reason not in (None, "worker_failed"):  # no fault of the bot's, so it is asked again later
                raise
            if bot in workers.own_bots:
                return _failure(table, f"{bot} overran or ended its process" if reason else str(error))
            # A weaker move is better than a game that never goes on.
            _logger.exception("The bot %s failed, so %s moves for it", bot, STAND_IN)
            return BotActs(table.seq, _choose(STAND_IN, question))


class _Question(NamedTuple):
    """All that a built-in bot is given, so it can learn nothing of the dice to come."""

    position: str
    rules: str
    seed: int


def _question_at(table: Table) -> _Question:
    """The seed follows from the dice's secret, so the same dice give the same game wherever it is played."""
    digest = hmac.digest(table.seal.secret.encode(), b"bot %d" % table.rolls, "sha256")
    return _Question(str(table.started_game.position), str(table.rules), int.from_bytes(digest[:4]))


def _choose(bot: str, question: _Question) -> str:
    game = Game.from_position(question.position, rules=question.rules)
    return str(bots.get(bot, seed=question.seed).choose(game))


def _failure(table: Table, cause: str) -> BotFails:
    """The seat changes hands for all to see, or the stand-in's moves would pass for this bot's."""
    _logger.warning("%s takes over at %s: %s", STAND_IN, table.started_game.position, cause)
    return BotFails(table.seq)
