"""The games on this device, and the one path by which they change: decide, store, then show."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import groupby

from ludo import bots
from ludo.core.errors import LudoError
from ludo.device.browser import Browser, DeviceRefusalError
from ludo.service import ids
from ludo.service.codec import body_of, event_of
from ludo.tables import views
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.commands import Command
from ludo.tables.decide import decide
from ludo.tables.lobby import NewGame, create
from ludo.tables.table import Keys, Table
from ludo.tables.views import event_view, past_event_views
from ludo.tables.waiting import Context, Policy

# In place of a token's hash. Whoever holds the device plays every game on it, so no seat can be lost.
OWNER = "device"
# Nobody is ever away from a table at one screen.
POLICY = Policy(bots.NAMES, most_events=50_000, away_seconds=0, stalled_seconds=0)


def context_now() -> Context:
    return Context(time.time(), POLICY)


class Games:
    """Each tab has its own, so a table in memory may be behind. Only storing proves that it was not."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._tables: dict[str, Table] = {}
        self._lock = asyncio.Lock()

    async def table(self, game_id: str) -> Table:
        async with self._lock:
            return await self._caught_up(game_id)

    async def create(self, wish: NewGame) -> Table:
        steps = create(ids.new_id(), ids.new_keys(), wish, context_now())
        async with self._lock:
            await self._stored(steps)
        return steps[-1].table

    async def submit(self, game_id: str, command: Command) -> Table:
        async with self._lock:
            while True:
                table = await self._caught_up(game_id)
                if await self._stored(steps_from(table, decide(table, command, context_now()))):
                    return self._tables[game_id]

    async def rematch(self, game_id: str) -> str:
        """The id of the game to go to."""
        new_id, keys = ids.new_id(), ids.new_keys()
        async with self._lock:
            while True:
                series = [await self._caught_up(game_id)]
                # Asked after the game is read, so a rematch that it names is among them unless deleted.
                while later := json.loads(await self._browser.next_in_series(series[-1].id)):
                    series.append(await self._caught_up(later))
                steps = series.request(series, OWNER, new_id, keys, context_now())
                if await self._stored(steps):
                    return new_id if steps else series[-1].id

    async def delete(self, game_id: str) -> None:
        async with self._lock:
            await self._browser.delete(game_id)
            self._tables.pop(game_id, None)

    async def tell_past(self, game_id: str, after: int) -> None:
        async with self._lock:
            table = await self._caught_up(game_id)
            if after < table.seq and (stored := json.loads(await self._browser.read(game_id, 0))):
                log = [event_of(body) for body in stored["events"]]
                for view in past_event_views(table, log, after, context_now()):
                    self._browser.tell(game_id, json.dumps(view))

    async def _caught_up(self, game_id: str) -> Table:
        known = self._tables.get(game_id)
        stored = json.loads(await self._browser.read(game_id, known.seq if known else 0))
        if stored is None:
            if self._tables.pop(game_id, None):
                self._browser.tell(game_id, '{"type":"deleted"}')
            raise DeviceRefusalError("not_on_device")
        with _reading():
            log = [event_of(body) for body in stored["events"]]
            if known:
                self._show(steps_from(known, log))
            else:
                self._tables[game_id] = table_of(game_id, Keys(**stored["keys"]), log)
        return self._tables[game_id]

    async def _stored(self, steps: list[Step]) -> bool:
        """False if another tab got there first."""
        if steps and not await self._browser.append(_writes_of(steps)):
            return False
        self._show(steps)
        return True

    def _show(self, steps: list[Step]) -> None:
        for step in steps:
            before = self._tables.get(step.table.id, step.table)
            self._tables[step.table.id] = step.table
            self._browser.tell(step.table.id, json.dumps(event_view(before, step, context_now())))


def _writes_of(steps: list[Step]) -> str:
    writes = []
    for _, run in groupby(steps, key=lambda step: step.table.id):
        events, tables = zip(*run, strict=True)
        last: Table = tables[-1]
        game = {"id": last.id, "seq": last.seq, "keys": asdict(last.keys)}
        writes.append({**game, "summary": views.summary(last, OWNER), "events": list(map(body_of, events))})
    return json.dumps(writes)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (LudoError, ValueError, LookupError, TypeError, AssertionError):
        raise DeviceRefusalError("stored_game_unreadable") from None
