"""Listening: the sockets, and uvicorn on top of them."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from ludo.core.errors import LudoError
from ludo.server.addresses import trusted_proxies
from ludo.server.http.app import create_app
from ludo.server.http.sockets import SocketProtocol
from ludo.server.settings import Settings
from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from ludo.server.worker_pool import STOP_SIGNALS
from ludo.server.workers import ProcessWorkers
from ludo.service.scheduling import Clock
from ludo.service.service import Service

_BACKLOG = 2048
_SOCKET_MESSAGE_BYTES = 1024
# How long a server that is stopping lets requests finish, before it cuts their connections.
_GRACE_SECONDS = 3
# A request that has been cut off ends by its own deadlines. One that outlasts this is a bug, and is logged.
_STOP_SECONDS = 60
# Longer than a phone's usual gap in coverage. A page that is cut off reconnects, and misses nothing.
STALLED_SECONDS = 30
_TICKS_PER_LOOK = 10  # uvicorn ticks ten times a second


class CannotListenError(LudoError):
    """The address is taken, forbidden or not this machine's."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    is_dual = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=is_dual)
    except (OSError, OverflowError, TypeError) as error:  # TypeError: a name that is no host name at all
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise CannotListenError(f"cannot listen on port {port} of {host}: {cause}") from None


class _Listener(uvicorn.Server):
    """Serves the app on one address, and cuts connections that have stopped reading.

    Closing one in good order waits until all that it was sent has gone out, which is never. ASGI has no other
    way to close, so this works on uvicorn's own connections.
    """

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        # For each transport with a backlog: its bytes, and when they last fell.
        self._backlogs: dict[Any, tuple[int, float]] = {}

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_LOOK == 0:
            self._cut_stalled_readers()
        return await super().on_tick(counter)

    def _cut_stalled_readers(self) -> None:
        now, earlier, self._backlogs = time.monotonic(), self._backlogs, {}
        for connection in list(self.server_state.connections):
            transport = connection.transport
            if unsent := transport.get_write_buffer_size():
                before, since = earlier.get(transport, (0, now))
                if unsent < before:
                    since = now
                self._backlogs[transport] = (unsent, since)
                if now - since > STALLED_SECONDS:
                    transport.abort()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Not uvicorn's handlers: they raise the signal again, and skip the clean-up on a second Ctrl-C."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._cut_connections)
        await super().shutdown(sockets)

    def _cut_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class Server(_Listener):
    def __init__(self, database: str | None, settings: Settings, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._port = settings.addresses.port
        self._workers = ProcessWorkers(settings.own_bots, settings.limits.bot_seconds)
        service = Service(
            SqlLog(open_database(database)),
            Clock(),
            self._workers,
            settings.limits,
            keep_days=settings.keep_days,
            create_key=settings.create_key,
        )
        self.app = create_app(service, settings, self._listen_on)
        self._extras: dict[_Listener, asyncio.Task[None]] = {}
        super().__init__(self._configure(self.app, lifespan="on"))

    def run_on(self, listener: socket.socket) -> None:
        """Serve until Ctrl-C or SIGTERM."""
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        _tune_process()
        for number in STOP_SIGNALS:
            signal.signal(number, self.stop)
        self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.close()  # first, since a request may be minutes from its answer
        for extra in self._extras:
            extra.should_exit = True
        await asyncio.gather(*self._extras.values())
        await super().shutdown(sockets)

    def stop(self, *_: object) -> None:
        self.should_exit = True

    def also_serve(self, listener: socket.socket, app: ASGIApp, **options: Any) -> None:
        extra = _Listener(self._configure(app, lifespan="off", **options))
        self._extras[extra] = asyncio.create_task(extra.serve([listener]))

    def _listen_on(self, host: str) -> None:
        self.also_serve(listen(host, self._port), self.app)

    def _configure(self, app: ASGIApp, **overrides: Any) -> uvicorn.Config:
        return uvicorn.Config(
            app,
            log_config=None,
            access_log=False,  # a game's address is its invitation
            server_header=False,
            forwarded_allow_ips=trusted_proxies(os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")),
            backlog=_BACKLOG,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy closes first
            timeout_graceful_shutdown=_STOP_SECONDS,
            ws=SocketProtocol,
            ws_max_size=_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # frames are small, and each compressor is not
            **overrides,
        )


def _tune_process() -> None:
    # The writer thread takes the interpreter's lock several times for each commit.
    sys.setswitchinterval(0.0002)
    # A full collection stops every game, so spare it the modules, and run it seldom.
    # The middle generation is collected often, so that it never holds thousands of new sockets at once.
    gc.freeze()
    gc.set_threshold(20_000, 1, 700)
    raise_file_limit()


def raise_file_limit() -> None:
    """Each socket is a file, and the usual soft limit is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):
            if wanted > soft:
                with contextlib.suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
