"""The web application: routes, the guard in front of them, and the background work beside them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from ludo import __version__
from ludo.core.errors import LudoError
from ludo.core.records.reading import RECORD_BYTES
from ludo.page.files import Page
from ludo.server.http import machine, sockets
from ludo.server.http.error_responses import refusal_response
from ludo.server.http.guard import Guard
from ludo.server.http.openapi import DescribedApp
from ludo.server.http.routes import public_clubs, rooms, series
from ludo.server.http.shortcut import PlayShortcut
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes import coach, games
from ludo.service.service import Services

_DESCRIPTION = (
    f"Play Ludo over HTTP, and follow a game on the WebSocket `{sockets.PATH}?after=SEQ`. "
    "Routes under /api/internal/ are the page's own, and may change."
)


def create_app(services: Services) -> ASGIApp:
    app = DescribedApp(
        title="Fair Ludo",
        version=__version__,
        description=_DESCRIPTION,
        lifespan=_lifespan,
        docs_url=None,  # both load scripts from another origin
        redoc_url=None,
        redirect_slashes=False,
        # Traces would carry games' addresses, which are their invitations.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    app.include_router(games.router)
    app.include_router(public_clubs.router)
    app.mount(public_clubs.INTERNAL_PATH, public_clubs.internal_routes)
    for router in (rooms.router, series.router, machine.router, coach.router):
        app.include_router(router, include_in_schema=False)
    app.router.add_websocket_route(sockets.PATH, sockets.follow)
    page = Page()

    async def serve_page(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ServerRefusalError("no_such_address")
        await page.respond(Request(scope))(scope, receive, send)

    app.router.default = serve_page
    for kind in (LudoError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    body_bytes = services.settings.limits.body_bytes
    # Round FastAPI and not among its middleware, so that a roll or a move meets none of its layers.
    guarded = Guard(
        PlayShortcut(app),
        addresses=services.settings.addresses,
        meters=services.meters,
        body_bytes=body_bytes,
        larger_bodies={
            "/api/games": RECORD_BYTES + body_bytes,
            "/api/internal/records": RECORD_BYTES,
            "/api/internal/review": RECORD_BYTES,
        },
    )
    if services.settings.metrics_address is None:
        return guarded
    from ludo.server.http.metrics import Metrics  # here, so that it costs nothing when off

    metrics = Metrics(services)
    metrics.serve(services.settings.metrics_address)
    return metrics.measuring(guarded)


async def _answer_error(_: Request, error: Exception) -> Response:
    return refusal_response(error)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.services
    services.start()
    try:
        yield
    finally:
        await services.close()
