"""`ludo --share`: a server with a second listener, and a tunnel to it that is replaced when it is lost."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from ludo.server.addresses import http_url
from ludo.server.http.visitors import for_visitors
from ludo.server.running import Server, listen
from ludo.server.settings import Settings
from ludo.server.tunnel import TunnelError, open_tunnel

# Doubled after each try, since Cloudflare limits how often a tunnel may be asked for.
RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 120


class SharingServer(Server):
    """`on_tunnel` is given each new address, and None when one is lost."""

    def __init__(
        self,
        database: str | None,
        settings: Settings,
        on_ready: Callable[[], None],
        cloudflared: str,
        on_tunnel: Callable[[str | None], None],
    ) -> None:
        super().__init__(database, settings, on_ready)
        self._addresses, self._cloudflared, self._on_tunnel = settings.addresses, cloudflared, on_tunnel

    def run_on(self, listener: socket.socket) -> None:
        """It raises TunnelError, once it has stopped, if the first tunnel never opened."""
        super().run_on(listener)
        if not self._sharing.cancelled():
            self._sharing.result()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        listener = listen("127.0.0.1", 0)
        target = http_url(*listener.getsockname())
        self.also_serve(listener, for_visitors(self.app), proxy_headers=False)
        self._sharing = asyncio.create_task(self._share(target))
        self._sharing.add_done_callback(self.stop)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, so that no tunnel ever leads to a port that another program could take.
        self._sharing.cancel()
        await asyncio.wait([self._sharing])
        await super().shutdown(sockets)

    async def _share(self, target: str) -> None:
        try:
            await self._hold_tunnel(target)
        except TunnelError:
            if not self.should_exit:  # Ctrl-C reaches cloudflared too
                raise
        seconds = RETRY_SECONDS
        while not self.should_exit:
            await asyncio.sleep(seconds)
            seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)
            with suppress(TunnelError):
                await self._hold_tunnel(target)
                seconds = RETRY_SECONDS

    async def _hold_tunnel(self, target: str) -> None:
        async with open_tunnel(self._cloudflared, target) as tunnel:
            self._addresses.tunnel_url = tunnel.url
            self._on_tunnel(tunnel.url)
            await tunnel.wait_until_lost()
            self._addresses.tunnel_url = None
        if not self.should_exit:
            self._on_tunnel(None)
