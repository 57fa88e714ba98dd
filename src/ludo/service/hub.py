"""The games in memory, and the one path by which a game changes: decide, store, then show.

Whoever asks for a game's lock takes a deadline first, and lets go by then. The lock is served in order, so
the wait for it needs no timer.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from pydantic_core import to_json

from ludo.core.errors import LudoError
from ludo.server.storage.database import DatabaseError, RewoundError, TooSlowError
from ludo.server.storage.games import GameLog
from ludo.server.storage.serializing import steps_after, table_from, write_of
from ludo.server.storage.store import PATIENCE_SECONDS, Store, new_deadline
from ludo.service import ids
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.tables.apply import Step, steps_from
from ludo.tables.commands import Command
from ludo.tables.decide import decide
from ludo.tables.events import Event
from ludo.tables.table import Table
from ludo.tables.views import event_view
from ludo.tables.waiting import Policy

# Reads the tables as they stand, and gives the steps to store, all or none.
Plan = Callable[[], list[Step]]
# Told of every event once it is stored, and whether this server was the one that stored it.
Observer = Callable[[LiveGame, Event, bool], None]

# Another server holds a game's row for milliseconds. One that is held this long is stuck.
_LOCKED_SECONDS = 2
_LOCKED_PAUSE_SECONDS = 0.02

# WebSocket close codes.
_FINISHED = 1000
_RESTARTING = 1012


class Hub:
    def __init__(self, log: GameLog, policy: Policy) -> None:
        self.log = log
        self.policy = policy
        self.games: dict[str, LiveGame] = {}
        self.observers: list[Observer] = []
        self.store = Store(log)
        self._loading: dict[str, asyncio.Future[Table]] = {}

    async def close(self) -> None:
        await self.store.writer.close()

    async def get(self, game_id: str) -> LiveGame:
        """A game as this server last saw it, which another server may have moved on."""
        live = self.games.get(game_id) or await self._load(game_id)
        live.used_at = time.monotonic()
        return live

    async def get_fresh(self, game_id: str) -> LiveGame:
        live = await self.get(game_id)
        await self.refresh(live)
        return live

    async def refresh(self, live: LiveGame, up_to: int | None = None) -> None:
        """Read what other servers have stored, unless the seq `up_to` is here already."""
        deadline = new_deadline()
        async with live.lock:
            if up_to is None or live.table.seq < up_to:
                await self._catch_up([live], deadline)

    async def submit(self, live: LiveGame, command: Command) -> Table:
        """Carry out a command, and return the table as it leaves it."""
        deadline = new_deadline()
        async with live.lock:
            await self._commit(
                [live], lambda: steps_from(live.table, decide(live.table, command, live.context())), deadline
            )
            return live.table

    async def submit_plan(self, games: Sequence[LiveGame], plan: Plan) -> None:
        """The same for what changes several games at once, or creates one."""
        deadline = new_deadline()
        async with AsyncExitStack() as locks:
            try:
                # Those ahead at a second lock may have come later, so this wait does need a timer.
                async with asyncio.timeout(PATIENCE_SECONDS):
                    for live in sorted(games, key=lambda live: live.table.id):  # one order, so no deadlock
                        await locks.enter_async_context(live.lock)
            except TimeoutError:
                raise TooSlowError from None
            await self._commit(games, plan, deadline)

    async def delete(self, live: LiveGame) -> None:
        deadline = new_deadline()
        async with live.lock:
            await self.store.change(self.log.delete, live.table.id, deadline=deadline)
            self._drop_deleted(live)

    def evict_idle(self, idle_seconds: float) -> None:
        oldest = time.monotonic() - idle_seconds
        for game_id, live in list(self.games.items()):
            if live.used_at < oldest and not live.audience.followers and not live.lock.locked():
                del self.games[game_id]

    async def _commit(self, games: Sequence[LiveGame], plan: Plan, deadline: float) -> None:
        """Only storing proves that the tables in memory were the latest.

        So a refusal, a no-op or a lost race is followed by a look at the log, and by a new decision
        if that held more. A write that lands after its deadline is found there like another server's.
        """
        while True:
            try:
                steps = plan()
            except LudoError:
                if await self._catch_up(games, deadline):
                    continue
                raise
            if steps and await self.store.writer.append(write_of(steps), deadline):
                known = {live.table.id: live for live in games}
                for step in steps:
                    live = known.get(step.table.id) or self._admit(step.table)
                    if live.table.seq <= step.table.seq:  # a new game may have been read from the log already
                        self._show(live, step, is_ours=True)
                return
            if await self._catch_up(games, deadline):
                continue
            if not steps:
                return
            if deadline - time.monotonic() < PATIENCE_SECONDS - _LOCKED_SECONDS:
                raise DatabaseError("a game's row in the database is locked")
            await asyncio.sleep(_LOCKED_PAUSE_SECONDS)

    async def _load(self, game_id: str) -> LiveGame:
        if not ids.is_id(game_id):
            raise ServerRefusalError("no_such_game")
        # After a restart a whole room asks at once, and shares one replay.
        loading = self._loading.get(game_id)
        if loading is None:
            loading = asyncio.create_task(self._read_table(game_id))
            loading.add_done_callback(lambda _: self._loading.pop(game_id))
            self._loading[game_id] = loading
        return self._admit(await asyncio.shield(loading))

    async def _read_table(self, game_id: str) -> Table:
        stored = await self.store.read(self.log.game, game_id)
        if stored is None:
            raise ServerRefusalError("no_such_game")
        return await asyncio.to_thread(table_from, game_id, *stored)

    def _admit(self, table: Table) -> LiveGame:
        return self.games.setdefault(table.id, LiveGame(table, self.policy))

    async def _catch_up(self, games: Sequence[LiveGame], deadline: float) -> bool:
        """Whether the log held more of any of them."""
        has_news = False
        for live in games:
            table = live.table
            try:
                bodies = await self.store.read(self.log.events, table.id, table.seq, deadline=deadline)
            except RewoundError:
                self._drop(live, _RESTARTING)  # the next request reads the game anew
                raise
            if bodies is None:
                self._drop_deleted(live)
                raise ServerRefusalError("no_such_game")
            if bodies:
                has_news = True
                for step in await asyncio.to_thread(steps_after, table, bodies):
                    self._show(live, step, is_ours=False)
        return has_news

    def _show(self, live: LiveGame, step: Step, *, is_ours: bool) -> None:
        before, live.table = live.table, step.table
        live.used_at = time.monotonic()
        if live.audience.followers:
            live.audience.push(to_json(event_view(before, step, live.context())).decode(), step.table.seq)
        for observer in self.observers:
            observer(live, step.event, is_ours)

    def _drop_deleted(self, live: LiveGame) -> None:
        live.audience.push('{"type":"deleted"}')
        self._drop(live, _FINISHED)

    def _drop(self, live: LiveGame, close_code: int) -> None:
        if self.games.get(live.table.id) is live:
            del self.games[live.table.id]
        for follower in live.audience.followers:
            follower.close(close_code)
