"""What the routes share: who is calling, and how they are answered."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, get_type_hints

from fastapi import Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from ludo.server.http.guard import visitor
from ludo.server.http.services import Services
from ludo.server.live.game import LiveGame
from ludo.server.live.hub import Decision
from ludo.tables import ids, views
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Event, Table

# Replaying this many events is about as much work as one plain request.
_EVENTS_PER_REQUEST = 20
_RECORD_BYTES_PER_ANALYSIS = 1000


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def json_response(value: object) -> Response:
    """Skips FastAPI's encoder, which would cost more than the rest of a move."""
    return Response(value if isinstance(value, bytes) else to_json(value), media_type="application/json")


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
        raise RefusalError("conflict", "The game has not started.")
    return table


def bearer_token(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


@dataclass(frozen=True)
class Caller:
    """The holder of a token that a game knows."""

    services: Services
    live: LiveGame
    token_hash: str

    async def submit(self, decide: Decision) -> Table:
        return await submit_within_limit(self.services, self.live, decide)

    async def command(self, decide: Decision) -> Response:
        """Submit, and answer with the state that it leaves."""
        return json_response(views.state(await self.submit(decide)))


async def submit_within_limit(services: Services, live: LiveGame, decide: Decision) -> Table:
    limit = services.settings.limits.events_per_game

    def decide_within_limit(table: Table) -> Event | None:
        event = decide(table)
        if event is not None and table.size >= limit and event["type"] not in ("ended", "rematch"):
            raise RefusalError("conflict", f"This game has reached the limit of {limit:,} events.")
        return event

    return await services.hub.submit(live, decide_within_limit)


async def authenticate(request: Request) -> Caller:
    token = bearer_token(request)
    if not token:
        raise RefusalError("unauthorized", "This needs a seat's token, as Authorization: Bearer TOKEN.")
    services = services_of(request)
    live = await services.hub.get(request.path_params["id"])
    token_hash = ids.digest(token)
    if token_hash not in live.table.grants:
        await services.hub.refresh(live)  # another server may have just given it out
    if token_hash not in live.table.grants:
        raise RefusalError("unauthorized", "That token is not one of this game's.")
    return Caller(services, live, token_hash)


class SeatedRoute(APIRoute):
    """Checks the token before FastAPI reads the body, so that 401 comes before any 422.

    A well-formed command goes straight to its endpoint: FastAPI's search for the arguments would
    cost as much as playing the move. FastAPI still describes the route, and words its errors.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        types = get_type_hints(self.endpoint)
        is_command = types.keys() == {"id", "body", "caller", "return"}
        parser = TypeAdapter(types["body"]) if is_command else None

        async def handle_seated(request: Request) -> Response:
            request.state.caller = caller = await authenticate(request)
            if parser is not None and (body := _parsed(parser, await request.body())):
                response: Response = await self.endpoint(id=caller.live.table.id, body=body, caller=caller)
                return response
            return await handle(request)

        return handle_seated


def _parsed(parser: TypeAdapter[Any], body: bytes) -> Any:
    try:
        return parser.validate_json(body)
    except ValidationError:
        return None


class _SeatToken(HTTPBearer):
    """Hands a SeatedRoute its caller, and names the token in the OpenAPI description."""

    async def __call__(self, request: HTTPConnection) -> Any:
        return request.state.caller


Seated = Annotated[Caller, Depends(_SeatToken(scheme_name="SeatToken"))]
