"""The web application: the service's routes, the socket and the page, with the guard in front of them."""

import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from ludo.core.errors import LudoError
from ludo.page.files import Page, media_type_of
from ludo.server.http import club_import, cookies, machine, sockets
from ludo.server.http.endpoints import CompressedResponse, refusal_response, starlette_route
from ludo.server.http.guard import Guard
from ludo.server.settings import Settings
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes import clubs, coach, games, members, people, positions
from ludo.service.service import Service


def create_app(service: Service, settings: Settings, listen_on: Callable[[str], None]) -> ASGIApp:
    of_service = [
        route for each in (games, people, coach, positions, clubs, members) for route in each.routes
    ]
    declared = (*of_service, *cookies.routes, *club_import.routes, *machine.routes_for(settings, listen_on))

    def openapi(_: Request) -> Response:
        from ludo.server.http.openapi import describe  # here, since few servers are ever asked

        return JSONResponse(describe(declared))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        service.start()
        try:
            yield
        finally:
            await service.close()

    app = Starlette(
        routes=[
            *(starlette_route(route, service) for route in declared),
            WebSocketRoute(sockets.PATH, partial(sockets.follow, service)),
            Route("/openapi.json", openapi),
        ],
        exception_handlers=dict.fromkeys((LudoError, HTTPException), _answer_error),
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.router.default = partial(_serve_page, Page())
    guarded = Guard(app, settings.addresses, service.meters)
    if settings.metrics_address is None:
        return guarded
    from ludo.server.http.metrics import Metrics  # here, so that it costs nothing when off

    metrics = Metrics(service)
    metrics.serve(settings.metrics_address)
    return metrics.measuring(guarded)


async def _answer_error(_: HTTPConnection, error: Any) -> Response:
    return refusal_response(error)


async def _serve_page(page: Page, scope: Scope, receive: Receive, send: Send) -> None:
    """Not Starlette's StaticFiles, since some files are made from the catalogues."""
    address = scope["path"].removeprefix("/") or "index.html"
    if scope.get("method") not in ("GET", "HEAD") or (body := page.body_at(address)) is None:
        raise ServiceRefusalError("no_such_address")
    # Always revalidated, so that an upgrade shows at once.
    etag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
    headers = {"ETag": f"W/{etag}", "Cache-Control": "no-cache"}
    if etag in Request(scope).headers.get("if-none-match", ""):
        response = Response(status_code=304, headers={**headers, "Vary": "Accept-Encoding"})
    else:
        response = CompressedResponse(body, headers=headers, media_type=media_type_of(address))
    await response(scope, receive, send)
