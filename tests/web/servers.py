"""Servers for the browser tests."""

import asyncio
import socket
import threading

import uvicorn

from ludo.server.addresses import Addresses
from ludo.server.http.app import create_app
from ludo.server.http.sockets import SocketProtocol
from ludo.server.settings import Settings
from ludo.service.limits import CreateKey, Limits
from ludo.service.scheduling import Workers
from ludo.service.service import Service
from tests.support.host import ManualClock
from tests.support.memory_log import MemoryLog
from tests.support.server import ServerProcess, free_port, wait_until
from tests.web.browser import LAN_NAME

# A real server has each file revalidated, which is some eighty requests for each load of the page.
_CACHEABLE_FILES = """
from ludo.server import running

def create_app(*arguments, create=running.create_app, **options):
    app = create(*arguments, **options)

    async def cacheable(scope, receive, send):
        async def send_cacheable(message):
            if message["type"] == "http.response.start" and message["status"] == 200:
                message["headers"] = (dict(message["headers"]) | {b"cache-control": b"max-age=3600"}).items()
            await send(message)

        is_file = scope.get("path", "").endswith((".js", ".css", ".json", ".svg"))
        await app(scope, receive, send_cacheable if is_file and "/api/" not in scope["path"] else send)

    return cacheable

running.create_app = create_app
"""


def lan_server(folder, *flags):
    """It answers on loopback's address, and on LAN_NAME as if on a home network."""
    public_url = f"--public-url=http://{LAN_NAME}:{{port}}"
    return ServerProcess(folder, public_url, *flags, port=free_port(), prelude=_CACHEABLE_FILES)


class ThreadServer:
    """The service on a port, in a thread of this process: it starts at once, and its clock stands still.

    Use it in a `with` block. With `on_lan`, it also answers as if on a home network.
    """

    def __init__(self, *, on_lan=False, create_key=None, **limits):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._clock = ManualClock()
        addresses = Addresses("127.0.0.1", self.port, f"http://{LAN_NAME}:{self.port}" if on_lan else None)
        settings = Settings(
            addresses, Limits(**limits), create_key=create_key and CreateKey(create_key, "a test")
        )
        service = Service(
            MemoryLog(), self._clock, Workers(), settings.limits, create_key=settings.create_key
        )
        app = create_app(service, settings, listen_on=None)
        self._server = uvicorn.Server(
            uvicorn.Config(app, log_config=None, access_log=False, ws=SocketProtocol)
        )
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve([self._listener])

    def __enter__(self):
        self._thread.start()
        wait_until(lambda: self._server.started, "the server to start")
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()

    def advance_clock(self, seconds):
        async def advance():
            self._clock.advance(seconds)

        asyncio.run_coroutine_threadsafe(advance(), self._loop).result()
