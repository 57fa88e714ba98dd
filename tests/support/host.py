"""The service in the test's own process, behind its routes, on a clock that the test moves."""

import asyncio
from contextlib import ExitStack

from starlette.testclient import TestClient

from ludo.server.addresses import Addresses
from ludo.server.http.app import create_app
from ludo.server.settings import Settings
from ludo.service.limits import Limits
from ludo.service.scheduling import Clock, Workers
from ludo.service.service import Service

# Long enough for a step of the clock to be acted on, which at most takes a few reads of a local database.
_SETTLING_SECONDS = 0.03


class ManualClock(Clock):
    """It stands still until `advance`."""

    def __init__(self):
        self.now = 1_800_000_000.0
        self._timers = {}

    def time(self):
        return self.now

    monotonic = time

    def call_later(self, seconds, callback):
        timer = asyncio.get_running_loop().create_future()
        timer.add_done_callback(lambda _: timer.cancelled() or callback())
        self._timers[timer] = self.now + seconds
        return timer

    async def sleep(self, seconds):
        await self.call_later(seconds, lambda: None)

    def advance(self, seconds):
        self.now += seconds
        for timer, due in list(self._timers.items()):
            if due <= self.now or timer.done():
                del self._timers[timer]
                if not timer.done():
                    timer.set_result(None)


class Host:
    """`open_log` gives a log on the same storage each time."""

    def __init__(self, open_log, spoil):
        self._open_log = open_log
        self.spoil = spoil  # (game's id, seq): makes that event unreadable
        self.clock = ManualClock()
        self._running = ExitStack()

    def start(self, *, keep_days=None, create_key=None, **limits):
        """Stops any that is running, so a second call is a restart. Returns a client."""
        self.stop()
        settings = Settings(Addresses("127.0.0.1", 80), Limits(**limits))
        self.service = Service(
            self._open_log(),
            self.clock,
            Workers(),
            settings.limits,
            keep_days=keep_days,
            create_key=create_key,
        )
        app = create_app(self.service, settings, listen_on=None)
        self.client = self._running.enter_context(TestClient(app, "http://localhost"))
        return self.client

    def stop(self):
        self._running.close()

    def wait(self, seconds):
        """Move the clock on, and let the service act on that."""
        self.client.portal.call(self.clock.advance, seconds)
        self.client.portal.call(asyncio.sleep, _SETTLING_SECONDS)
