"""Counts for Prometheus, on a port of their own so that a proxy in front of the game never passes them on.

Every label comes from the source, never from a request: a game's address is its invitation.
"""

import os
import re
import time

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ludo.core.errors import LudoError
from ludo.service.live_game import LiveGame
from ludo.service.service import Service
from ludo.tables.events import Event

_ADDRESS = re.compile(r"(?:\[?(?P<host>.+?)\]?:)?(?P<port>[0-9]{1,5})")


class Metrics:
    def __init__(self, service: Service) -> None:
        self._registry = registry = CollectorRegistry()
        self._requests = Counter(
            "ludo_requests", "HTTP requests answered.", ["route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "ludo_request_seconds", "Time until an answer began.", ["route"], registry=registry
        )
        self._events = Counter("ludo_events", "Events that this server stored.", ["type"], registry=registry)
        Gauge("ludo_games", "Games in memory.", registry=registry).set_function(
            lambda: len(service.hub.games)
        )
        Gauge("ludo_sockets", "Open WebSockets.", registry=registry).set_function(
            lambda: service.meters.open_sockets
        )
        Gauge("ludo_unreviewed_games", "Clubs' games that await the coach.", registry=registry).set_function(
            lambda: service.unreviewed_games
        )
        ProcessCollector(registry=registry)
        service.hub.observers.append(self._count_event)

    def serve(self, address: str) -> None:
        """Answer at `[HOST:]PORT`, by default on loopback, until the process ends."""
        match = _ADDRESS.fullmatch(address)
        if match is None or not 0 < int(match["port"]) < 65536:
            raise LudoError(f"{address!r} is not an address for metrics, such as 9836 or 127.0.0.1:9836")
        try:
            start_http_server(int(match["port"]), match["host"] or "127.0.0.1", self._registry)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "no such address"
            raise LudoError(f"cannot serve metrics on {address}: {cause}") from None

    def measuring(self, app: ASGIApp) -> ASGIApp:
        """ASGI middleware that counts and times requests."""

        async def measure(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] != "http":
                await app(scope, receive, send)
                return
            began = time.perf_counter()

            async def send_counted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    route = getattr(scope.get("endpoint"), "__name__", "other")
                    self._requests.labels(route, message["status"]).inc()
                    self._seconds.labels(route).observe(time.perf_counter() - began)
                await send(message)

            await app(scope, receive, send_counted)

        return measure

    def _count_event(self, _: LiveGame, event: Event, is_ours: bool) -> None:
        if is_ours:
            self._events.labels(event.type).inc()
