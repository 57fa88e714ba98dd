"""The public routes. Their docstrings are the OpenAPI description."""

import asyncio
import time
from typing import Annotated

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
    RollBody,
    SeatState,
    StartBody,
    State,
)
from ludo.server.http.guard import visitor
from ludo.server.http.openapi import REFUSALS, WITH_TOKEN, command_with
from ludo.service import ids
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes.routing import (
    authenticate,
    authenticate_in_room,
    bearer_token,
    carry_out,
    charge_for_analysis,
    charge_for_replay,
    check_create_key,
    json_response,
    read_body,
    services_of,
    started_table,
)
from ludo.tables import commands, lobby, views
from ludo.tables.waiting import Context

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/games/{id}/roll", response_model=State, openapi_extra=command_with(RollBody))
async def roll(request: Request) -> Response:
    """Roll the die. A roll with no legal move is settled at once."""
    live, by = await authenticate(request)
    body = read_body(request, RollBody)
    return await carry_out(request, live, commands.Roll(by, body.seq, body.die))


@router.post("/games/{id}/move", response_model=State, openapi_extra=command_with(MoveBody))
async def move(request: Request) -> Response:
    """Play one of `legal_moves`, or `pass` to decline an extra roll where the rules allow it."""
    live, by = await authenticate(request)
    body = read_body(request, MoveBody)
    return await carry_out(request, live, commands.Play(by, body.seq, body.move))


@router.post("/games/{id}/start", response_model=State, openapi_extra=command_with(StartBody))
async def start(request: Request) -> Response:
    """Make the opening roll, once no seat is open. For the game's creator, or a player if they are away.

    In a room's rematch, from anyone else, it says that they are ready: the game starts when all are.
    """
    live, by = await authenticate_in_room(request)
    body = read_body(request, StartBody)
    return await carry_out(request, live, commands.Start(by, body.contribution))


@router.head("/health", include_in_schema=False)
@router.get("/health", response_model=Health)
async def health(request: Request) -> Response:
    """200 when the database can store a command. HEAD works too."""
    await services_of(request).hub.store.check()
    return json_response({"status": "ok"})


@router.post("/games", response_model=Created)
async def create(
    request: Request,
    body: NewGameBody,
    key: Annotated[
        str | None, Header(alias="Ludo-Create-Key", description="If the host has set one.")
    ] = None,
) -> Response:
    """Create a game. With no open seat it starts at once, unless `start` is false.

    With `club`, send a token of that club as `Authorization: Bearer TOKEN`.
    """
    services, token = services_of(request), ids.new_token()
    check_create_key(request)
    if body.record is not None:
        charge_for_analysis(request, body.record)
    wish = lobby.NewGame(ids.digest(token), **body.model_dump(exclude={"club", "members"}))
    if body.club is not None:
        from ludo.server.http.routes import clubs  # here, so that a game outside any club loads none of it

        wish = await clubs.for_members(request, body.club, wish, body.members)
    elif body.members:
        raise ServerRefusalError("bad_field", field="members", problem="Members need a club")
    context = Context(time.time(), services.hub.policy)
    # In a thread, as it may replay a record.
    steps = await asyncio.to_thread(lobby.create, ids.new_id(), ids.new_keys(), wish, context)
    services.meters.games.spend(visitor(request.scope))
    await services.hub.submit_plan([], lambda: steps)
    table = steps[0].table
    return json_response({"id": table.id, "token": token, "dice_hash": table.dice_hash})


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
    hub, body = services_of(request).hub, body or JoinBody()
    if (token := bearer_token(request)) is not None:
        await authenticate(request)
    live = await hub.get(id)
    derived = ids.retry_token(live.table.keys.token_key, idempotency_key) if idempotency_key else None
    token = token or derived or ids.new_token()
    retry, fingerprint = derived and ids.digest(derived), ids.digest(body.model_dump_json())
    command = commands.Join(ids.digest(token), body.name, body.color, body.contribution, retry, fingerprint)
    table = await hub.submit(live, command)
    return json_response({"token": token, "color": table.joins[retry or command.by].color})


@router.get("/games/{id}/record", response_class=PlainTextResponse)
async def record(id: str, request: Request) -> Response:
    """The game so far as a .ludo file. The dice secret is in it only once the game is over."""
    table = await started_table(id, request)
    charge_for_replay(request, table)
    headers = {"Content-Disposition": f'inline; filename="ludo-{table.id[:6]}.ludo"'}
    return PlainTextResponse(write_record(table.record()), headers=headers)


@router.get("/games/{id}/seat", response_model=SeatState, openapi_extra=WITH_TOKEN)
async def seat(request: Request) -> Response:
    """The state, with what the token holds in the game."""
    live, by = await authenticate(request)
    table = (await services_of(request).hub.get_fresh(live.table.id)).table
    return json_response(views.seat_state(table, by))
