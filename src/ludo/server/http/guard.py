"""The checks that every request passes before any route sees it."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from ludo.core.errors import LudoError
from ludo.server.addresses import Addresses
from ludo.server.http.endpoints import client_in, refusal_response
from ludo.server.http.visitors import is_visitor
from ludo.service.limits import Meters
from ludo.service.refusals import ServiceRefusalError

_ASSET_HEADERS = [(b"x-content-type-options", b"nosniff")]
_DOCUMENT_HEADERS = [
    *_ASSET_HEADERS,
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"referrer-policy", b"same-origin"),  # a game's address is its invitation
]
_API_HEADERS = [*_DOCUMENT_HEADERS, (b"cache-control", b"no-store")]


class Guard:
    """ASGI middleware for Host, Origin, the rate of requests and the number of open sockets."""

    def __init__(self, app: ASGIApp, addresses: Addresses, meters: Meters) -> None:
        self._app, self._addresses, self._meters = app, addresses, meters

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        added = _headers_for(scope["path"])

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            self._admit(scope)
        except LudoError as refusal:
            await refusal_response(refusal)(scope, receive, send_secured)
        else:
            await self._app(scope, receive, send_secured)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._admit(scope)
            with self._meters.socket(client_in(scope)):
                await self._app(scope, receive, send)
        except LudoError as refusal:
            await WebSocket(scope, receive, send).send_denial_response(refusal_response(refusal))

    def _admit(self, scope: Scope) -> None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1")
        admits = self._addresses.admits_tunnel_host if is_visitor(scope) else self._addresses.admits_host
        if not admits(host):
            raise ServiceRefusalError("wrong_host")
        origin = headers.get(b"origin")
        if origin is not None and not self._addresses.admits_origin(origin.decode("latin-1"), host):
            raise ServiceRefusalError("wrong_origin")
        self._meters.requests.spend(client_in(scope))


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/api/"):
        return _API_HEADERS
    # A policy does nothing on a script or a style sheet, and the page loads dozens of them.
    return _ASSET_HEADERS if path.endswith((".js", ".css")) else _DOCUMENT_HEADERS
