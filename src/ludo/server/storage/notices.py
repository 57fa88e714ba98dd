"""Messages between the servers that share a PostgreSQL database, by LISTEN and NOTIFY.

A notice only makes news travel fast. One may be lost, so nothing lasting depends on it.
"""

import asyncio
import json
import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ludo.server.storage.database import DatabaseError, cause_of
from ludo.server.storage.store import Store

Notice = dict[str, Any]

_CHANNEL = "fair_ludo"
_NOTICES_PER_PAYLOAD = 10  # a payload holds 8,000 bytes, and a notice is under 800
_GATHER_SECONDS = 0.005  # under load, many notices share one round trip
_RECONNECT_SECONDS = 0.5
_MAX_UNSENT = 10_000  # several busy seconds' worth; older news is not worth sending
_FAREWELL_SECONDS = 1  # a server that is stopping waits no longer to say who left with it
_logger = logging.getLogger(__name__)


class Notices:
    """With SQLite there is nobody to tell, and this does nothing."""

    def __init__(self, store: Store, receive: Callable[[str, Notice], None]) -> None:
        self._store = store
        self._receive = receive
        self.is_shared = store.log.engine.name == "postgresql"
        self._server = secrets.token_hex(6)
        self._outbox: deque[Notice] = deque(maxlen=_MAX_UNSENT)
        self._sending: asyncio.Task[None] | None = None
        self._closed = threading.Event()

    def start(self) -> None:
        if self.is_shared:
            # A thread, because psycopg's own asyncio does not run on Windows' default loop.
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], daemon=True).start()

    def send(self, notice: Notice) -> None:
        if self.is_shared:
            self._outbox.append(notice)
            if self._sending is None:
                self._sending = asyncio.create_task(self._flush())

    async def close(self) -> None:
        self._closed.set()
        if self._sending is not None:
            await asyncio.wait([self._sending], timeout=_FAREWELL_SECONDS)

    async def _flush(self) -> None:
        while self._outbox:
            await asyncio.sleep(_GATHER_SECONDS)
            notices = list(self._outbox)
            self._outbox.clear()
            payloads = [
                f"{self._server} {json.dumps(notices[start : start + _NOTICES_PER_PAYLOAD])}"
                for start in range(0, len(notices), _NOTICES_PER_PAYLOAD)
            ]
            with suppress(DatabaseError):
                await self._store.read(self._store.log.notify, _CHANNEL, payloads)
        self._sending = None

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        import psycopg

        engine = self._store.log.engine
        _, settings = engine.dialect.create_connect_args(engine.url)
        while not self._closed.is_set():
            was_listening = False
            try:
                with psycopg.connect(autocommit=True, **settings) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    was_listening = True
                    while not self._closed.is_set():
                        for notify in connection.notifies(timeout=1):
                            sender, _, payload = notify.payload.partition(" ")
                            if sender != self._server and not self._closed.is_set():
                                loop.call_soon_threadsafe(self._deliver, sender, payload)
            except psycopg.Error as error:
                if was_listening:
                    _logger.warning("Lost the database, and will reconnect: %s", cause_of(error))
                self._closed.wait(_RECONNECT_SECONDS)

    def _deliver(self, sender: str, payload: str) -> None:
        for notice in json.loads(payload):
            self._receive(sender, notice)
