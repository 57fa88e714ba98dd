"""Rings when a turn's time is up. Any server may try to act on it: the log lets one succeed."""

import asyncio

from ludo.service.hub import Hub
from ludo.service.live_game import LiveGame
from ludo.service.scheduling import BackgroundTasks
from ludo.tables.commands import CheckTimer
from ludo.tables.waiting import time_left


class TurnTimers:
    def __init__(self, hub: Hub, background: BackgroundTasks) -> None:
        self._hub = hub
        self._background = background
        self._timers: dict[str, asyncio.TimerHandle] = {}
        hub.observers.append(lambda live, *_: self.set(live))

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def set(self, live: LiveGame) -> None:
        if timer := self._timers.pop(live.table.id, None):
            timer.cancel()
        # The servers that players are connected to keep the time; with none, nobody does.
        if not (live.table.turn_seconds and live.audience.here.since):
            return
        if (seconds := time_left(live.table, live.context())) is not None:
            loop = asyncio.get_running_loop()
            self._timers[live.table.id] = loop.call_later(seconds + 0.02, self._ring, live)

    def _ring(self, live: LiveGame) -> None:
        del self._timers[live.table.id]
        self._background.start(f"the timer of {live.table.id}", self._hub.submit(live, CheckTimer()))
