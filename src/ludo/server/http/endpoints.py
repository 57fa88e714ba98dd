"""The service's routes as Starlette's: reading and checking a request, and sending its answer."""

import asyncio
import json
from collections.abc import Coroutine, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

from pydantic import BaseModel, Field, ValidationError, create_model
from pydantic_core import to_json
from starlette import requests, routing
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from ludo.core.errors import LudoError, excerpt
from ludo.core.records.reading import RECORD_BYTES
from ludo.server.addresses import client_of
from ludo.server.http.prepared import PreparedResponse
from ludo.server.http.visitors import is_visitor
from ludo.server.workers import PackedJson
from ludo.service.log import refusal_for
from ludo.service.prepared import Prepared
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import File, Request, Route
from ludo.service.service import Service
from ludo.tables.refusals import Code, code_of, refusal_view

T = TypeVar("T")

STATUSES: dict[Code, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_your_turn": 403,
    "not_found": 404,
    "conflict": 409,
    "stale": 409,
    "too_large": 413,
    "bad_request": 422,
    "illegal_move": 422,
    "rate_limited": 429,
    "storage": 503,
    "unavailable": 503,
}
# Long enough for the largest record on a poor phone link; a stalled upload holds nothing for ever.
_BODY_SECONDS = 60
_BYTES_IN_TIME = 2_000_000  # a larger body has longer, in proportion
_BYTES_PER_REQUEST = 10_000  # a large body counts as several requests
_COMPRESSED_FROM_BYTES = 1000  # more than the answer to a command


class CompressedResponse(Response):
    """Compresses itself, so that commands pass through no middleware for it."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await GZipMiddleware(super().__call__, minimum_size=200, compresslevel=6)(scope, receive, send)


class WithCookie(NamedTuple):
    answer: object
    set_cookie: str


class HttpRequest(Request):
    query: Mapping[str, str] | None = None

    def read(self, kind: type[T], **given: object) -> T:
        model = model_of(cast(type, kind), frozenset(given))
        try:
            if self.query is not None:
                return kind(**vars(model.model_validate(dict(self.query))), **given)
            text = self.body.decode(json.detect_encoding(self.body)).strip()
            checked = model.model_validate_json("{}" if text in ("", "null") else text, strict=True)
            return kind(**vars(checked), **given)
        except UnicodeDecodeError:
            raise ServiceRefusalError("not_json") from None
        except ValidationError as error:
            problem = error.errors()[0]
            if path := ".".join(map(str, problem["loc"])):
                raise ServiceRefusalError("bad_field", field=excerpt(path), problem=problem["msg"]) from None
            raise ServiceRefusalError("not_json") from None


@cache
def model_of(kind: Any, without: frozenset[str], name: str | None = None) -> type[BaseModel]:
    """A dataclass's fields, with their metadata as constraints."""
    hints, described = get_type_hints(kind), dict[str, Any]()
    for each in fields(kind):
        defaults: dict[str, Any] = {"default": each.default, "default_factory": each.default_factory}
        if each.name not in without:
            given = {key: value for key, value in defaults.items() if value is not MISSING}
            described[each.name] = hints[each.name], Field(**given, **each.metadata)
    return create_model(name or kind.__name__, **described)


def client_in(scope: Scope) -> str:
    return client_of(scope["client"][0]) if scope.get("client") else ""


def starlette_route(route: Route, service: Service) -> routing.Route:
    # A record alone is the body, unless it is one of the body's fields.
    limit = RECORD_BYTES * route.takes_record + service.limits.body_bytes * (
        bool(route.body) or not route.takes_record
    )

    async def endpoint(http: requests.Request) -> Response:
        client = client_in(http.scope)
        request = HttpRequest(service, http.path_params, http.headers, b"", client, is_visitor(http.scope))
        request.body = await _body(http, route.admit(request) if route.admit else limit)
        if route.method == "GET":
            request.query = http.query_params
        if cost := len(request.body) // _BYTES_PER_REQUEST:
            request.charge(service.meters.requests, cost)
        answering = route.handler(request)
        return _response(await (_while_wanted(http, answering) if route.is_slow else answering))

    endpoint.__name__ = route.handler.__name__  # which labels its metrics
    return routing.Route(f"/api/{route.path}", endpoint, methods=[route.method])


def refusal_response(error: LudoError | HTTPException) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):  # the router's only complaint
        refusal, status = refusal_for(ServiceRefusalError("wrong_method")), error.status_code
        headers |= error.headers or {}
    else:
        refusal = refusal_for(error)
        status = STATUSES[code_of(refusal)]
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, ServiceRefusalError) and refusal.retry_after:
        headers["Retry-After"] = str(refusal.retry_after)
    # As ASCII, since a message may quote text that UTF-8 cannot hold.
    return Response(json.dumps(refusal_view(refusal)), status, headers, "application/json")


async def _body(http: requests.Request, limit: int) -> bytes:
    body, stated = bytearray(), int(http.headers.get("content-length", 0))
    try:
        if stated <= limit:
            async with asyncio.timeout(_BODY_SECONDS * max(1, stated / _BYTES_IN_TIME)):
                async for piece in http.stream():
                    body += piece
                    if len(body) > limit:
                        break
    except (TimeoutError, requests.ClientDisconnect):
        raise ServiceRefusalError("cut_short") from None
    if max(stated, len(body)) > limit:
        raise ServiceRefusalError("too_large", limit=limit)
    return bytes(body)


def _response(answer: object) -> Response:
    match answer:
        case None:
            return Response(status_code=204)
        case Prepared():
            return PreparedResponse(answer)
        case WithCookie(inner, set_cookie):
            response = _response(inner)
            response.headers["Set-Cookie"] = set_cookie
            return response
        case PackedJson():
            headers = {"Content-Length": str(answer.size)}
            return StreamingResponse(answer.pieces(), headers=headers, media_type="application/json")
        case File(content, media_type, disposition):
            headers = {"Content-Disposition": disposition} if disposition else {}
            if isinstance(content, str | bytes):
                return Response(content, headers=headers, media_type=media_type)
            return StreamingResponse(content, headers=headers, media_type=media_type)
    text = to_json(answer)
    return (Response if len(text) < _COMPRESSED_FROM_BYTES else CompressedResponse)(
        text, media_type="application/json"
    )


async def _while_wanted(http: requests.Request, work: Coroutine[Any, Any, T]) -> T:
    """Abandon the work if its client leaves."""

    async def until_gone() -> None:
        while (await http.receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.create_task(work), asyncio.create_task(until_gone())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ServiceRefusalError("cut_short")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
