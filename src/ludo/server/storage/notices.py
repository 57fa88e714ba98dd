"""Messages between the servers that share a PostgreSQL database, by LISTEN and NOTIFY.

A notice only makes news travel fast. One may be lost, so nothing lasting depends on it.
"""

import asyncio
import logging
import secrets
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from pydantic import TypeAdapter

from ludo.server.storage.database import cause_of
from ludo.server.storage.games import SqlGames
from ludo.service.log import DatabaseError, Notice

_CHANNEL = "fair_ludo"
_PAYLOAD_BYTES = 7900  # of the 8,000 that one holds. A notice is under 2,500.
_GATHER_SECONDS = 0.005  # under load, many notices share one round trip
_RECONNECT_SECONDS = 0.5
_MAX_UNSENT = 10_000  # several busy seconds' worth; older news is not worth sending
_FAREWELL_SECONDS = 1  # a server that is stopping waits no longer to say who left with it
_logger = logging.getLogger(__name__)
_NOTICE, _NOTICES = TypeAdapter(Notice), TypeAdapter(list[Notice])


class Notices:
    def __init__(self, games: SqlGames, read: Callable[..., Awaitable[object]]) -> None:
        self._games, self._read = games, read
        self._server = secrets.token_hex(6)
        self._outbox: deque[Notice] = deque(maxlen=_MAX_UNSENT)
        self._sending: asyncio.Task[None] | None = None
        self._closed = threading.Event()

    def listen(self, receive: Callable[[str, Notice], None]) -> None:
        def deliver(sender: str, payload: str) -> None:
            for notice in _NOTICES.validate_json(payload):
                receive(sender, notice)

        # A thread, because psycopg's own asyncio does not run on Windows' default loop.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop, deliver], daemon=True).start()

    def send(self, notice: Notice) -> None:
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
            payloads = [f"{self._server} [{','.join(each)}]" for each in _packed(self._outbox)]
            self._outbox.clear()
            with suppress(DatabaseError):
                await self._read(self._games.notify, _CHANNEL, payloads)
        self._sending = None

    def _listen(self, loop: asyncio.AbstractEventLoop, deliver: Callable[[str, str], None]) -> None:
        import psycopg

        engine = self._games.engine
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
                                loop.call_soon_threadsafe(deliver, sender, payload)
            except psycopg.Error as error:
                if was_listening:
                    _logger.warning("Lost the database, and will reconnect: %s", cause_of(error))
                self._closed.wait(_RECONNECT_SECONDS)


def _packed(notices: Iterable[Notice]) -> list[list[str]]:
    payloads: list[list[str]] = []
    room = 0
    for notice in notices:
        text = _NOTICE.dump_json(notice, exclude_defaults=True).decode()
        if len(text) >= room:
            payloads.append([])
            room = _PAYLOAD_BYTES
        payloads[-1].append(text)
        room -= len(text) + 1
    return payloads
