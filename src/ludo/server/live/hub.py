"""The games in memory, and the one path by which a game changes: decide, store, then show."""

import asyncio
import json
import time
from collections.abc import Callable

from ludo.core.errors import LudoError
from ludo.server.live.game import LiveGame
from ludo.server.storage.database import DatabaseError, RewoundError
from ludo.server.storage.log import GameLog, Keys
from ludo.server.storage.serializing import load_table, reading, to_append
from ludo.server.storage.writer import Writer
from ludo.tables import ids, views
from ludo.tables.refusals import no_such_game
from ludo.tables.table import Event, Table

# A decision reads a table and gives the event to store, or None if there is nothing to do.
Decision = Callable[[Table], Event | None]
# Told of every event once it is stored, and whether this server was the one that stored it.
Observer = Callable[[LiveGame, Event, bool], None]

# WebSocket close codes.
_FINISHED = 1000
_RESTARTING = 1012


class Hub:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.games: dict[str, LiveGame] = {}
        self.observers: list[Observer] = []
        self._writer = Writer(log)
        self._loading: dict[str, asyncio.Future[Table | None]] = {}

    async def close(self) -> None:
        await self._writer.close()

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
        async with live.lock:
            if up_to is None or live.table.seq < up_to:
                await self._catch_up(live)

    async def create(self, game_id: str, keys: Keys, event: Event) -> LiveGame:
        """Store a new game, or return the one that has this id already."""
        event = {**event, "at": time.time()}
        table = await asyncio.to_thread(Table, game_id, keys, event)  # it may replay a record
        if not await self._writer.append(to_append(table, event)):
            return await self.get(game_id)
        live = self.games.setdefault(game_id, LiveGame(table))
        self._tell_observers(live, event, is_ours=True)
        return live

    async def submit(self, live: LiveGame, decide: Decision) -> Table:
        """Store the event that `decide` gives, and return the table as it leaves it.

        Only storing proves that the table in memory was the latest. So a refusal, a no-op or a
        lost race is followed by a look at the log, and by a new decision if that held more.
        """
        async with live.lock:
            while True:
                try:
                    event = decide(live.table)
                except LudoError:
                    if await self._catch_up(live):
                        continue
                    raise
                if event is not None and await self._store(live, {**event, "at": time.time()}):
                    return live.table
                if await self._catch_up(live):
                    continue
                if event is None:
                    return live.table
                raise DatabaseError(f"the database would not take an event of {live.table.id}")

    async def delete(self, live: LiveGame) -> None:
        async with live.lock:
            await asyncio.to_thread(self.log.delete, live.table.id)
            self._drop_deleted(live)

    def evict_idle(self, idle_seconds: float) -> None:
        oldest = time.monotonic() - idle_seconds
        for game_id, live in list(self.games.items()):
            if live.used_at < oldest and not live.audience.followers and not live.lock.locked():
                del self.games[game_id]

    async def _load(self, game_id: str) -> LiveGame:
        if not ids.is_game_id(game_id):
            raise no_such_game()
        # After a restart a whole room asks at once, and shares one replay.
        loading = self._loading.get(game_id)
        if loading is None:
            loop = asyncio.get_running_loop()
            loading = loop.run_in_executor(None, load_table, self.log, game_id)
            loading.add_done_callback(lambda _: self._loading.pop(game_id))
            self._loading[game_id] = loading
        table = await asyncio.shield(loading)
        if table is None:
            raise no_such_game()
        return self.games.setdefault(game_id, LiveGame(table))

    async def _store(self, live: LiveGame, event: Event) -> bool:
        table = live.table.after(event)
        is_stored = await self._writer.append(to_append(table, event))
        if is_stored:
            self._show(live, table, event, is_ours=True)
        return is_stored

    async def _catch_up(self, live: LiveGame) -> bool:
        try:
            bodies = await asyncio.to_thread(self.log.events, live.table.id, live.table.seq)
        except RewoundError:
            self._drop(live, _RESTARTING)  # the next request reads the game anew
            raise
        if bodies is None:
            self._drop_deleted(live)
            raise no_such_game()
        for body in bodies:
            with reading(live.table.id):
                event = json.loads(body)
                table = live.table.after(event)
            self._show(live, table, event, is_ours=False)
        return bool(bodies)

    def _show(self, live: LiveGame, table: Table, event: Event, *, is_ours: bool) -> None:
        before, live.table = live.table, table
        live.used_at = time.monotonic()
        if live.audience.followers:
            live.audience.push(views.frame(before, event, table, live.time_left), table.seq)
        self._tell_observers(live, event, is_ours=is_ours)

    def _tell_observers(self, live: LiveGame, event: Event, *, is_ours: bool) -> None:
        for observer in self.observers:
            observer(live, event, is_ours)

    def _drop_deleted(self, live: LiveGame) -> None:
        live.audience.push('{"type":"deleted"}')
        self._drop(live, _FINISHED)

    def _drop(self, live: LiveGame, close_code: int) -> None:
        if self.games.get(live.table.id) is live:
            del self.games[live.table.id]
        for follower in live.audience.followers:
            follower.close(close_code)
