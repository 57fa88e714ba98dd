"""The games in memory, and the one path by which a game changes: decide, store, then show.

Each command has a deadline, which includes its wait for the game's lock. The lock is served in order, and
whoever holds it lets go by their own deadline, so that wait needs no timer.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, nullcontext, suppress
from typing import NamedTuple

from ludo.core.errors import LudoError
from ludo.service import ids
from ludo.service.codec import events_of, steps_after, table_from, to_json
from ludo.service.directory import Directory
from ludo.service.live_game import LiveGame
from ludo.service.log import (
    PATIENCE_SECONDS,
    Basis,
    DamagedGameError,
    DatabaseError,
    Log,
    RewoundError,
    TooSlowError,
    new_deadline,
)
from ludo.service.refusals import ServiceRefusalError
from ludo.service.scheduling import Clock, Workers
from ludo.tables.apply import Step, steps_from
from ludo.tables.commands import Command
from ludo.tables.decide import decide
from ludo.tables.events import Decision, Event
from ludo.tables.people import People
from ludo.tables.table import Table
from ludo.tables.views import event_view, past_event_views
from ludo.tables.waiting import Context, Policy


class Change(NamedTuple):
    """What to store of one series, all or none."""

    steps: Sequence[Step] = ()
    people: People | None = None


# Each reads the tables as they stand.
Plan = Callable[[], Change]
SeriesPlan = Callable[[list[Table]], Change]
# Told of every event once it is stored, and whether this server was the one that stored it.
Observer = Callable[[LiveGame, Event, bool], None]

# Another server holds a game's row for milliseconds. One that is held this long is stuck.
_LOCKED_SECONDS = 2
_LOCKED_PAUSE_SECONDS = 0.02

# WebSocket close codes.
_FINISHED = 1000
_RESTARTING = 1012


class _SeriesGrewError(Exception):
    """A rematch may have been made since the series was looked up."""


class Hub:
    def __init__(self, log: Log, clock: Clock, workers: Workers, policy: Policy) -> None:
        self.log, self.clock, self.workers, self.policy = log, clock, workers, policy
        self.games: dict[str, LiveGame] = {}
        self.directory = Directory(log)
        self.observers: list[Observer] = []
        self._loading: dict[str, asyncio.Future[Table]] = {}

    async def get(self, game_id: str) -> LiveGame:
        """A game as it was last seen here. Another server or tab may have moved it on."""
        live = self.games.get(game_id) or await self._load(game_id)
        live.touch()
        return live

    async def get_fresh(self, game_id: str) -> LiveGame:
        live = await self.get(game_id)
        await self.refresh(live)
        return live

    async def latest(self, game_id: str) -> LiveGame:
        """The last game of its series that can be read, even if this one has been deleted."""
        try:
            live = await self.get_fresh(game_id)
        except ServiceRefusalError:
            series = await self.log.series_of_deleted(game_id) if ids.is_id(game_id) else None
            return await self._last_readable(await self.log.series(series) if series else [])
        if live.table.rematch is None:
            return live
        return await self._last_readable(
            await self.log.series(live.table.keys.series, live.table.keys.generation)
        )

    async def refresh(self, live: LiveGame, up_to: int | None = None) -> None:
        """Read what others have stored, unless the seq `up_to` is here already."""
        deadline = new_deadline()
        async with live.lock:
            if up_to is None or live.table.seq < up_to:
                await self._catch_up([live], deadline)

    async def past_frames(self, live: LiveGame, after: int) -> list[str]:
        """What a follower would have been sent after a seq, up to the table as it stands at the call."""
        table, context = live.table, live.context()
        if after >= table.seq:
            return []
        if (bodies := await self.log.events(table.id)) is None:
            raise ServiceRefusalError("no_such_game")
        return await self.workers.offload(
            lambda: list(map(to_json, past_event_views(table, events_of(table.id, bodies), after, context)))
        )

    async def submit(self, live: LiveGame, command: Command) -> Table:
        """Carry out a command, and return the table as it leaves it."""
        deadline = new_deadline()
        async with live.lock:
            await self._commit(
                [live], lambda: _change_of(live, decide(live.table, command, live.context())), deadline
            )
            return live.table

    async def carry_out(self, live: LiveGame, decide: Callable[[Table, Context], Decision]) -> Decision:
        """The same for any other decision about one game."""
        deadline, decisions = new_deadline(), list[Decision]()

        def plan() -> Change:
            decisions.append(decide(live.table, live.context()))
            return _change_of(live, decisions[-1])

        async with live.lock:
            await self._commit([live], plan, deadline)
        return decisions[-1]

    async def create(self, steps: Sequence[Step], people: People) -> None:
        """The first game of a new series."""
        copy = self.directory.people(steps[0].table.keys.series)
        basis, deadline = Basis(copy.key, 0, to_json(people)), new_deadline()
        while not await self.log.append(steps, basis, deadline):
            await _wait_for_lock(deadline)
        self.directory.note(copy, 1, people)
        self._show_ours([], steps)

    async def submit_to_series(
        self, live: LiveGame, plan: SeriesPlan, *, whole: bool
    ) -> tuple[Change, Table]:
        """Store what `plan` makes of a game and its series' latest, or of the whole series, oldest first.

        It returns the change, and the latest game that it was decided on.
        """
        keys = live.table.keys
        looked_for: set[str | None] = {None}
        games: list[LiveGame] = []

        def plan_for_latest() -> Change:
            if games[-1].table.rematch not in looked_for:
                looked_for.add(games[-1].table.rematch)
                raise _SeriesGrewError
            return plan([game.table for game in games])

        while True:
            game_ids = await self.log.series(keys.series, 0 if whole else keys.generation)
            looked_for.update(game_ids)
            if live.table.id not in game_ids:
                raise ServiceRefusalError("no_such_game")
            games.clear()
            for game_id in game_ids if whole else [live.table.id]:
                with suppress(ServiceRefusalError, DamagedGameError):  # the others go on without it
                    games.append(live if game_id == live.table.id else await self.get_fresh(game_id))
            if not whole and (last := await self._last_readable(game_ids)).table.id != live.table.id:
                games.append(last)
            with suppress(_SeriesGrewError):
                return await self._submit_to_all(games, plan_for_latest), games[-1].table

    async def delete(self, game_id: str) -> None:
        """It is not read first, so a damaged game can go too."""
        deadline, live = new_deadline(), self.games.get(game_id)
        async with live.lock if live else nullcontext():
            await self.log.delete(game_id, deadline)
            if live:
                self._drop_deleted(live)

    def evict_idle(self, idle_seconds: float) -> None:
        oldest = self.clock.monotonic() - idle_seconds
        for game_id, live in list(self.games.items()):
            if live.used_at < oldest and not live.followers and not live.lock.locked():
                del self.games[game_id]

    async def _last_readable(self, game_ids: list[str]) -> LiveGame:
        for game_id in reversed(game_ids):
            with suppress(ServiceRefusalError, DamagedGameError):
                return await self.get_fresh(game_id)
        raise ServiceRefusalError("no_such_game")

    async def _submit_to_all(self, games: Sequence[LiveGame], plan: Plan) -> Change:
        deadline = new_deadline()
        async with AsyncExitStack() as locks:
            try:
                # Those ahead at a second lock may have come later, so this wait does need a timer.
                async with asyncio.timeout(PATIENCE_SECONDS):
                    for live in sorted(games, key=lambda live: live.table.id):  # one order, so no deadlock
                        await locks.enter_async_context(live.lock)
            except TimeoutError:
                raise TooSlowError from None
            return await self._commit(games, plan, deadline)

    async def _commit(self, games: Sequence[LiveGame], plan: Plan, deadline: float) -> Change:
        """Only storing proves that the tables, people and club in memory were the latest.

        So a refusal, a no-op or a lost race is followed by a look at the log, and by a new decision
        if that held more. A write that lands after its deadline is found there like another server's.
        """
        last = games[-1]

        async def has_news(basis: Basis) -> bool:
            has_events = await self._catch_up(games, deadline)
            await self.directory.refresh(games, deadline)
            return has_events or last.basis() != basis

        while True:
            basis = last.basis()
            try:
                change = steps, people = plan()
            except LudoError:
                if await has_news(basis):
                    continue
                raise
            if people == last.people.value:
                people = None
            is_needed = bool(steps or people)
            if is_needed and await self.log.append(
                steps, last.basis(to_json(people)) if people else basis, deadline
            ):
                if people:
                    self.directory.note(last.people, basis.revision + 1, people)
                self._show_ours(games, steps)
                return change
            if await has_news(basis):
                continue
            if not is_needed:
                return change
            await _wait_for_lock(deadline)

    def _show_ours(self, games: Sequence[LiveGame], steps: Sequence[Step]) -> None:
        known = {live.table.id: live for live in games}
        for step in steps:
            live = known.get(step.table.id) or self._admit(step.table)
            if live.table.seq <= step.table.seq:  # a new game may have been read from the log already
                self._show(live, step, is_ours=True)

    async def _load(self, game_id: str) -> LiveGame:
        if not ids.is_id(game_id):
            raise ServiceRefusalError("no_such_game")
        # After a restart a whole room asks at once, and shares one replay.
        loading = self._loading.get(game_id)
        if loading is None:
            loading = asyncio.create_task(self._read_table(game_id))
            loading.add_done_callback(lambda _: self._loading.pop(game_id))
            self._loading[game_id] = loading
        live = self._admit(await asyncio.shield(loading))
        await self.directory.refresh([live])
        return live

    async def _read_table(self, game_id: str) -> Table:
        stored = await self.log.game(game_id)
        if stored is None:
            raise ServiceRefusalError("no_such_game")
        return await self.workers.offload(table_from, game_id, *stored)

    def _admit(self, table: Table) -> LiveGame:
        if table.id not in self.games:
            self.games[table.id] = LiveGame(table, self.policy, self.clock, self.directory)
        return self.games[table.id]

    async def _catch_up(self, games: Sequence[LiveGame], deadline: float) -> bool:
        """Whether the log held more of any of them."""
        has_news = False
        for live in games:
            table = live.table
            try:
                bodies = await self.log.events(table.id, table.seq, deadline)
            except RewoundError:
                self._drop(live, _RESTARTING)  # the next request reads the game anew
                raise
            if bodies is None:
                self._drop_deleted(live)
                raise ServiceRefusalError("no_such_game")
            if bodies:
                has_news = True
                for step in await self.workers.offload(steps_after, table, bodies):
                    self._show(live, step, is_ours=False)
        return has_news

    def _show(self, live: LiveGame, step: Step, *, is_ours: bool) -> None:
        before = live.table
        live.move_to(step.table)
        live.touch()
        if live.followers:
            live.push(to_json(event_view(before, step, live.context())), step.table.seq)
        for observer in self.observers:
            observer(live, step.event, is_ours)

    def _drop_deleted(self, live: LiveGame) -> None:
        live.push('{"type":"deleted"}')
        self._drop(live, _FINISHED)

    def _drop(self, live: LiveGame, close_code: int) -> None:
        if self.games.get(live.table.id) is live:
            del self.games[live.table.id]
        for follower in live.followers:
            follower.close(close_code)


def _change_of(live: LiveGame, decision: Decision) -> Change:
    return Change(steps_from(live.table, decision.events), decision.people)


async def _wait_for_lock(deadline: float) -> None:
    if deadline - time.monotonic() < PATIENCE_SECONDS - _LOCKED_SECONDS:
        raise DatabaseError("a game's row in the database is locked")
    await asyncio.sleep(_LOCKED_PAUSE_SECONDS)
