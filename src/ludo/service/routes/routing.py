"""What the routes share: who is calling, what they sent, and how they are answered."""

import json
from typing import NamedTuple, TypeVar

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from ludo.server.http.guard import visitor
from ludo.service import ids
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.service.service import Services
from ludo.tables import views
from ludo.tables.commands import Command
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

Body = TypeVar("Body", bound=BaseModel)

# Replaying this many events is about as much work as one plain request.
_EVENTS_PER_REQUEST = 20
_RECORD_BYTES_PER_ANALYSIS = 1000


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def json_response(value: object) -> Response:
    """Skips FastAPI's encoder, which would cost more than the rest of a move."""
    return Response(value if isinstance(value, bytes) else to_json(value), media_type="application/json")


def check_create_key(request: Request) -> None:
    services = services_of(request)
    if services.settings.create_key is not None:
        offered = request.headers.get("ludo-create-key")
        services.settings.create_key.check(offered, visitor(request.scope), services.meters.wrong_keys)


def charge_for_replay(connection: HTTPConnection, table: Table) -> None:
    services_of(connection).meters.requests.spend(
        visitor(connection.scope), table.size // _EVENTS_PER_REQUEST
    )


def charge_for_analysis(request: Request, record: str | bytes = "") -> None:
    cost = 1 + len(record) // _RECORD_BYTES_PER_ANALYSIS
    services_of(request).meters.analyses.spend(visitor(request.scope), cost)


async def started_table(game_id: str, request: Request) -> Table:
    table = (await services_of(request).hub.get_fresh(game_id)).table
    if table.game is None:
        raise RefusalError("not_started")
    return table


def bearer_token(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Caller(NamedTuple):
    live: LiveGame
    token_hash: str


async def authenticate(request: Request) -> Caller:
    """The game in the address, and the token, which that game must know."""
    token = bearer_token(request)
    if not token:
        raise ServerRefusalError("token_missing")
    hub = services_of(request).hub
    live = await hub.get(request.path_params["id"])
    token_hash = ids.digest(token)
    if token_hash not in live.table.grants:
        await hub.refresh(live)  # another server may have just given it out
    if token_hash not in live.table.grants:
        raise ServerRefusalError("token_unknown")
    return Caller(live, token_hash)


async def authenticate_in_room(request: Request) -> Caller:
    """The same, for a command that a player may give while others are away."""
    caller = await authenticate(request)
    if not caller.live.table.grant_of(caller.token_hash).is_host:
        await services_of(request).attendance.learn_from_others(caller.live)
    return caller


def read_body(request: Request, model: type[Body]) -> Body:
    """A command reads its body itself, after `authenticate`: FastAPI would put a 422 before the 401."""
    try:
        fields = json.loads(request.scope["body"] or "null")
    except (ValueError, RecursionError):
        raise ServerRefusalError("not_json") from None
    try:
        return model.model_validate({} if fields is None else fields)
    except ValidationError as error:
        problems = [{**problem, "loc": ("body", *problem["loc"])} for problem in error.errors()]
        raise RequestValidationError(problems) from None


async def carry_out(request: Request, live: LiveGame, command: Command) -> Response:
    """Submit a command, and answer with the state that it leaves."""
    return json_response(views.state(await services_of(request).hub.submit(live, command)))
