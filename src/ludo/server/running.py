"""Listening: the sockets, and uvicorn on top of them."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from typing import Any

import uvicorn

from ludo.core.errors import LudoError
from ludo.server.http.addresses import trusted_proxies
from ludo.server.http.app import create_app
from ludo.server.http.direct_frames import SocketProtocol
from ludo.server.http.stalled_readers import WatchfulServer
from ludo.server.storage.database import open_database
from ludo.server.storage.games import GameLog
from ludo.server.worker_pool import STOP_SIGNALS
from ludo.service.service import Services, Settings

_BACKLOG = 2048
_SOCKET_MESSAGE_BYTES = 1024
# How long a server that is stopping lets requests finish, before it cuts their connections.
_GRACE_SECONDS = 3
# A request that has been cut off ends by its own deadlines. One that outlasts this is a bug, and is logged.
_STOP_SECONDS = 60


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


class _Listener(WatchfulServer):
    """Serves the app on one address."""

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
        self._services = Services(GameLog(open_database(database)), settings, self._listen_on)
        self._app = create_app(self._services)
        self._extras: dict[_Listener, asyncio.Task[None]] = {}
        super().__init__(self._configure(lifespan="on"))

    def run_on(self, listener: socket.socket) -> None:
        """Serve until Ctrl-C or SIGTERM."""
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        _tune_process()
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.analysts.close()  # first, since a request may be minutes from its answer
        for extra in self._extras:
            extra.should_exit = True
        await asyncio.gather(*self._extras.values())
        await super().shutdown(sockets)

    def _stop(self, *_: object) -> None:
        self.should_exit = True

    def _listen_on(self, host: str) -> None:
        listener = listen(host, self._port)
        extra = _Listener(self._configure(lifespan="off"))
        self._extras[extra] = asyncio.create_task(extra.serve([listener]))

    def _configure(self, **overrides: Any) -> uvicorn.Config:
        return uvicorn.Config(
            self._app,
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
