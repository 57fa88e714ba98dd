"""The page's routes for one game: its whole view, undo, and what a host can do."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from ludo.server.http.bodies import ContributeBody, LinkBody, SeatBody, SettingsBody, SummariesBody, UndoBody
from ludo.server.http.guard import visitor
from ludo.server.http.routes.access import (
    Seated,
    SeatedRoute,
    authenticate,
    bearer_token,
    charge_for_replay,
    json_response,
    services_of,
)
from ludo.server.storage.database import DamagedGameError
from ludo.tables import creating, ids, play, seating, views
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Grant
from ludo.tables.table import Event, Table

router = APIRouter(prefix="/api/internal/games")
commands = APIRouter(prefix="/api/internal/games/{id}", route_class=SeatedRoute)


@router.post("/summaries")
async def summaries(request: Request, body: SummariesBody) -> Response:
    services = services_of(request)
    services.meters.requests.spend(visitor(request.scope), len(body.ids))
    found = []
    for game_id in dict.fromkeys(body.ids):
        # One game that is gone or damaged must not hide the others.
        with suppress(RefusalError, DamagedGameError):
            found.append(views.summary((await services.hub.get_fresh(game_id)).table))
    return json_response(found)


@router.get("/{id}")
async def view(id: str, request: Request) -> Response:
    caller = None if bearer_token(request) is None else await authenticate(request)
    live = await services_of(request).hub.get_fresh(id)
    charge_for_replay(request, live.table)
    grant = live.table.grants[caller.token_hash] if caller else Grant()
    return json_response(await asyncio.to_thread(views.view, live.table, grant, live.time_left))


@commands.post("/undo")
async def undo(body: UndoBody, caller: Seated) -> Response:
    return await caller.command(lambda table: play.undo(table, caller.token_hash, body.seq))


@commands.post("/seat")
async def seat(body: SeatBody, caller: Seated) -> Response:
    return await caller.command(lambda table: seating.change_seat(table, caller.token_hash, body))


@commands.post("/link")
async def link(body: LinkBody, caller: Seated) -> Response:
    token = ids.new_token()
    seating.check_host(caller.live.table, caller.token_hash)
    await caller.submit(lambda table: seating.seat_link(table, body.color, token))
    return json_response({"token": token})


@commands.post("/settings")
async def settings(body: SettingsBody, caller: Seated) -> Response:
    return await caller.command(lambda table: seating.change_settings(table, caller.token_hash, body))


@commands.post("/contribute")
async def contribute(body: ContributeBody, caller: Seated) -> Response:
    return await caller.command(lambda table: seating.contribute(table, caller.token_hash, body.contribution))


@commands.post("/end")
async def end(caller: Seated) -> Response:
    return json_response(views.state(await caller.submit(lambda table: play.end(table, caller.token_hash))))


@commands.post("/rematch")
async def rematch(request: Request, caller: Seated) -> Response:
    hub = caller.services.hub
    await hub.refresh(caller.live)
    table = caller.live.table
    created = creating.rematch_of(table, caller.token_hash)
    game_id = ids.rematch_id(table.keys.token_key)
    caller.services.meters.games.spend(visitor(request.scope))
    await hub.create(game_id, creating.new_keys(), created)

    def announce(table: Table) -> Event | None:
        return None if table.rematch else {"type": "rematch", "game": game_id}

    await caller.submit(announce)
    return json_response({"id": game_id})


@commands.delete("")
async def delete(caller: Seated) -> Response:
    seating.check_host(caller.live.table, caller.token_hash)
    await caller.services.hub.delete(caller.live)
    return json_response({})
