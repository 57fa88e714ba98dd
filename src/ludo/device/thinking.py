"""The bots' turns and the coach's work, in pieces so that a roll never waits long behind them."""

import time
from collections.abc import Callable, Generator
from typing import TypeVar

from ludo import bots
from ludo.bots.plain_network import appraise
from ludo.bots.strong import HardBot
from ludo.coach.reviews import Review, review_in_steps
from ludo.core.game import Game, state_of, switches_in
from ludo.device.browser import Browser
from ludo.device.games import POLICY, Games
from ludo.hosting.bot_moves import choose, question_at, unchosen_act
from ludo.service.analyses import Json, review_view
from ludo.tables.commands import BotActs
from ludo.tables.table import Table

T = TypeVar("T")

_PIECE_SECONDS = 0.2


async def with_data(browser: Browser, think: Callable[[], T]) -> T:
    """A network or the endgame table is downloaded when it is first missed, unless it has come by then."""
    while True:
        try:
            return think()
        except FileNotFoundError as error:
            await browser.fetch(str(error.filename))


async def prepare_bots(browser: Browser, table: Table) -> None:
    """Fetch and unpack the network that a bot here will need, so that its first move does not wait."""
    seated = [bots.get(seat.bot) for seat in table.seats.values() if seat.bot in bots.NAMES]
    if table.status != "over" and any(isinstance(bot, HardBot) for bot in seated):
        game = Game(list(table.seats), table.rules)
        await with_data(browser, lambda: appraise(state_of(game), switches_in(game), None, []))


async def play_bot(browser: Browser, games: Games, game_id: str) -> bool:
    """Make one roll or move. False if no bot is to act."""
    table = await games.table(game_id)
    bot = table.acting_bot
    if bot is None or POLICY.is_at_limit(table):
        return False
    act = unchosen_act(table)
    move = act.move if act else await with_data(browser, lambda: choose(bot, question_at(table)))
    await games.submit(game_id, BotActs(table.seq, move))
    return True


class Reviewer:
    """It keeps its place in the last record, so leaving a review and coming back loses none of the work."""

    def __init__(self) -> None:
        self._record = b""
        self._work: Generator[float, None, Review] | None = None
        self._review: Json | None = None

    def go_on(self, record: bytes) -> Json:
        """The review, or else the share of it that is `done`."""
        if record != self._record:
            self._record, self._work, self._review = record, None, None
        if self._review is not None:
            return self._review
        # Taken out while it runs, as one that has raised cannot go on.
        work, self._work = self._work or review_in_steps(Game.from_record(record)), None
        deadline = time.monotonic() + _PIECE_SECONDS
        try:
            done = next(work)
            while time.monotonic() < deadline:
                done = next(work)
        except StopIteration as end:
            self._review = review_view(end.value)
            return self._review
        self._work = work
        return {"done": done}
