"""The checks that every request passes before any route sees it."""

import asyncio
from collections.abc import Mapping

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from ludo.core.errors import LudoError
from ludo.server.http.addresses import Addresses
from ludo.server.http.error_responses import refusal_response
from ludo.service.limits import Meters, visitor_of
from ludo.service.refusals import ServerRefusalError

# Long enough for the largest record on a poor phone link; a stalled upload holds nothing for ever.
_BODY_SECONDS = 60
_BYTES_PER_REQUEST = 10_000  # a large body counts as several requests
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


def visitor(scope: Scope) -> str:
    client = scope.get("client")
    return visitor_of(client[0]) if client else ""


class Guard:
    """ASGI middleware for Host, Origin, request rate, open sockets and body size.

    It reads a request's whole body, which a route may take from `scope["body"]`.
    """

    def __init__(
        self,
        app: ASGIApp,
        addresses: Addresses,
        meters: Meters,
        body_bytes: int,
        larger_bodies: Mapping[str, int],
    ) -> None:
        self._app = app
        self._addresses = addresses
        self._meters = meters
        self._body_bytes = body_bytes
        self._larger_bodies = larger_bodies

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

        headers = dict(scope["headers"])
        try:
            self._admit(scope, headers)
            body = await self._read_body(scope["path"], headers, receive)
            if cost := len(body) // _BYTES_PER_REQUEST:
                self._meters.requests.spend(visitor(scope), cost)
        except ServerRefusalError as refusal:
            await refusal_response(refusal)(scope, receive, send_secured)
            return

        scope["body"] = body
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_secured)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._admit(scope, dict(scope["headers"]))
            with self._meters.socket(visitor(scope)):
                await self._app(scope, receive, send)
        except LudoError as refusal:
            await WebSocket(scope, receive, send).send_denial_response(refusal_response(refusal))

    def _admit(self, scope: Scope, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._addresses.admits_host(host):
            raise ServerRefusalError("wrong_host")
        origin = headers.get(b"origin")
        if origin is not None and not self._addresses.admits_origin(origin.decode("latin-1"), host):
            raise ServerRefusalError("wrong_origin")
        self._meters.requests.spend(visitor(scope))

    async def _read_body(self, path: str, headers: dict[bytes, bytes], receive: Receive) -> bytes:
        limit = self._larger_bodies.get(path, self._body_bytes)
        _check_size(int(headers.get(b"content-length", b"0")), limit)
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    _check_size(len(body), limit)
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            pass
        raise ServerRefusalError("cut_short")


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/api/"):
        return _API_HEADERS
    # A policy does nothing on a script or a style sheet, and the page loads dozens of them.
    return _ASSET_HEADERS if path.endswith((".js", ".css")) else _DOCUMENT_HEADERS


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ServerRefusalError("too_large", limit=limit)
