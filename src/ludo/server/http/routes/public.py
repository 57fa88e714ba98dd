"""The public routes. Their docstrings are the OpenAPI description."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import PlainTextResponse

from ludo.core.records.record import write_record
from ludo.server.http.bodies import (
    Created,
    Health,
    JoinBody,
    Joined,
    MoveBody,
    NewGameBody,
    Refused,
    RollBody,
    StartBody,
    State,
)
from ludo.server.http.guard import visitor
from ludo.server.http.routes.access import (
    Seated,
    SeatedRoute,
    authenticate,
    bearer_token,
    charge_for_analysis,
    charge_for_replay,
    json_response,
    services_of,
    started_table,
    submit_within_limit,
)
from ludo.tables import creating, ids, play, seating, views
from ludo.tables.table import Event, Table

_REFUSED = {"application/json": {"schema": Refused.model_json_schema()}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "Refused; nothing changed.", "content": _REFUSED},
    503: {"description": "The database failed; nothing changed.", "content": _REFUSED},
}

router = APIRouter(prefix="/api", responses=_REFUSALS)
commands = APIRouter(prefix="/api/games/{id}", route_class=SeatedRoute, responses=_REFUSALS)


@commands.post("/roll", response_model=State)
async def roll(id: str, body: RollBody, caller: Seated) -> Response:
    """Roll the die. A roll with no legal move is settled at once."""
    return await caller.command(lambda table: play.roll(table, caller.token_hash, body.seq, body.die))


@commands.post("/move", response_model=State)
async def move(id: str, body: MoveBody, caller: Seated) -> Response:
    """Play one of `legal_moves`, or `pass` to decline an extra roll where the rules allow it."""
    return await caller.command(lambda table: play.move(table, caller.token_hash, body.seq, body.move))


@commands.post("/start", response_model=State)
async def start(id: str, caller: Seated, body: StartBody | None = None) -> Response:
    """Make the opening roll, once no seat is open. For the game's creator."""
    contribution = body.contribution if body else None
    return await caller.command(lambda table: play.start(table, caller.token_hash, contribution))


@router.get("/health", response_model=Health)
async def health(request: Request) -> Response:
    """200 when the database answers."""
    await asyncio.to_thread(services_of(request).hub.log.check)
    return json_response({"status": "ok"})


@router.post("/games", response_model=Created)
async def create(request: Request, body: NewGameBody) -> Response:
    """Create a game. With no open seat it starts at once, unless `start` is false."""
    services, token = services_of(request), ids.new_token()
    token_hash = ids.digest(token)
    if body.record is not None:
        charge_for_analysis(request, body.record)
    most_events = services.settings.limits.events_per_game
    created = await asyncio.to_thread(creating.new_game, body, token_hash, most_events)
    services.meters.games.spend(visitor(request.scope))
    live = await services.hub.create(ids.new_game_id(), creating.new_keys(), created)
    if body.start and not live.table.is_room:
        await services.hub.submit(live, lambda table: play.start(table, token_hash, None))
    return json_response({"id": live.table.id, "token": token, "dice_hash": live.table.dice_hash})


@router.get("/games/{id}", response_model=State)
async def state(id: str, request: Request) -> Response:
    """The game as it stands. No token is needed to watch."""
    return json_response(views.state((await services_of(request).hub.get_fresh(id)).table))


@router.post("/games/{id}/join", response_model=Joined)
async def join(
    id: str,
    request: Request,
    body: JoinBody | None = None,
    idempotency_key: Annotated[
        str | None, Header(max_length=200, description="Random text that makes a retry safe.")
    ] = None,
) -> Response:
    """Take an open seat. Sent with a token of this game, it adds the seat to that token."""
    services = services_of(request)
    if (token := bearer_token(request)) is not None:
        await authenticate(request)
    live = await services.hub.get(id)
    derived = ids.retry_token(live.table.keys.token_key, idempotency_key) if idempotency_key else None
    token = token or derived or ids.new_token()
    token_hash, retry = ids.digest(token), derived and ids.digest(derived)
    seated: Event = {}

    def decide(table: Table) -> Event | None:
        event = seating.join(table, token_hash, body or JoinBody(), retry)
        seated["color"] = event["color"] if event else table.joins[retry or ""].color
        return event

    await submit_within_limit(services, live, decide)
    return json_response({"token": token, **seated})


@router.get("/games/{id}/record", response_class=PlainTextResponse)
async def record(id: str, request: Request) -> Response:
    """The game so far as a .ludo file. The dice secret is in it only once the game is over."""
    table = await started_table(id, request)
    charge_for_replay(request, table)
    headers = {"Content-Disposition": f'inline; filename="ludo-{table.id[:6]}.ludo"'}
    return PlainTextResponse(write_record(table.record()), headers=headers)
