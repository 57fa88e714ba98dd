"""The page's routes for one game: its whole view, undo and redo, names, and what a host can do."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from ludo.server.http.bodies import (
    ContributeBody,
    NameBody,
    SeatBody,
    SettingsBody,
    StandInBody,
    StartBody,
    SummariesBody,
    UndoBody,
)
from ludo.server.http.guard import visitor
from ludo.server.storage.database import DamagedGameError
from ludo.service import ids
from ludo.service.routes.routing import (
    authenticate,
    authenticate_in_room,
    bearer_token,
    carry_out,
    charge_for_replay,
    json_response,
    read_body,
    services_of,
)
from ludo.tables import commands, views
from ludo.tables.refusals import RefusalError, check_host

router = APIRouter(prefix="/api/internal/games")


@router.post("/summaries")
async def summaries(request: Request, body: SummariesBody) -> Response:
    services = services_of(request)
    services.meters.requests.spend(visitor(request.scope), len(body.ids))
    found = []
    for game_id in dict.fromkeys(body.ids):
        # One game that is gone or damaged must not hide the others.
        with suppress(RefusalError, DamagedGameError):
            table, token = (await services.hub.get_fresh(game_id)).table, body.tokens.get(game_id)
            found.append(views.summary(table, token and ids.digest(token)))
    return json_response(found)


@router.get("/{id}")
async def view(id: str, request: Request) -> Response:
    by = None if bearer_token(request) is None else (await authenticate(request)).token_hash
    live = await services_of(request).hub.get_fresh(id)
    charge_for_replay(request, live.table)
    return json_response(await asyncio.to_thread(views.view, live.table, by, live.context()))


@router.post("/{id}/undo")
async def undo(request: Request) -> Response:
    live, by = await authenticate(request)
    body = read_body(request, UndoBody)
    return await carry_out(request, live, commands.Undo(by, body.seq))


@router.post("/{id}/redo")
async def redo(request: Request) -> Response:
    live, by = await authenticate(request)
    body = read_body(request, UndoBody)
    return await carry_out(request, live, commands.Redo(by, body.seq))


@router.post("/{id}/name")
async def rename(request: Request) -> Response:
    live, by = await authenticate(request)
    body = read_body(request, NameBody)
    return await carry_out(request, live, commands.Rename(by, body.color, body.name))


@router.post("/{id}/seat")
async def seat(request: Request) -> Response:
    live, by = await authenticate_in_room(request)
    body = read_body(request, SeatBody)
    return await carry_out(request, live, commands.ChangeSeat(by, **dict(body)))


@router.post("/{id}/stand-in")
async def stand_in(request: Request) -> Response:
    live, by = await authenticate(request)
    await services_of(request).attendance.learn_from_others(live)
    body = read_body(request, StandInBody)
    return await carry_out(request, live, commands.StandIn(by, body.color))


@router.post("/{id}/settings")
async def settings(request: Request) -> Response:
    live, by = await authenticate_in_room(request)
    body = read_body(request, SettingsBody)
    return await carry_out(request, live, commands.ChangeSettings(by, **body.model_dump(exclude_unset=True)))


@router.post("/{id}/contribute")
async def contribute(request: Request) -> Response:
    live, by = await authenticate(request)
    body = read_body(request, ContributeBody)
    return await carry_out(request, live, commands.Contribute(by, body.contribution))


@router.post("/{id}/ready")
async def get_ready(request: Request) -> Response:
    live, by = await authenticate(request)
    body = read_body(request, StartBody)
    return await carry_out(request, live, commands.GetReady(by, body.contribution))


@router.post("/{id}/end")
async def end(request: Request) -> Response:
    live, by = await authenticate_in_room(request)
    return await carry_out(request, live, commands.End(by))


@router.delete("/{id}")
async def delete(request: Request) -> Response:
    live, by = await authenticate(request)
    hub = services_of(request).hub
    await hub.refresh(live)
    check_host(live.table, by)
    await hub.delete(live)
    return json_response({})
