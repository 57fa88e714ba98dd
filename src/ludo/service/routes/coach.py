"""The page's routes for replays and the coach."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from ludo.core.game import Game
from ludo.core.records.record import write_record
from ludo.server.http.bodies import HintBody
from ludo.server.http.guard import visitor
from ludo.server.http.shown_records import shown_record
from ludo.server.live.packed import PackedJson
from ludo.service import analyses
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes.routing import (
    authenticate,
    charge_for_analysis,
    json_response,
    services_of,
    started_table,
)
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

T = TypeVar("T")

router = APIRouter(prefix="/api/internal")


@router.post("/records")
async def read_upload(request: Request) -> Response:
    return await _replay(request, await request.body())


@router.get("/records/{key}")
async def read_shown(key: str, request: Request) -> Response:
    if (record := shown_record(key)) is None:
        raise ServerRefusalError("no_such_address")
    return await _replay(request, record)


@router.get("/games/{id}/replay")
async def replay(id: str, request: Request) -> Response:
    return await _replay(request, write_record((await started_table(id, request)).record()))


@router.post("/review")
async def review(request: Request) -> Response:
    record = await request.body()
    charge_for_analysis(request, record)
    return _unpacked(await _while_wanted(request, services_of(request).analysts.review, record))


@router.post("/hint")
async def hint_for_position(request: Request, body: HintBody) -> Response:
    return json_response(await _ask(request, analyses.hint, Game.from_position(body.position, body.rules)))


@router.post("/games/{id}/hint")
async def hint(id: str, request: Request) -> Response:
    """For the player to move. It marks a club's game, once there is an answer to give."""
    by = (await authenticate(request)).token_hash
    table = await _coached_table(id, request)
    if (turn := table.started_game.turn) not in table.colors_of(by):
        raise RefusalError("not_your_turn", color=turn)
    answer = await _ask(request, analyses.hint, table.started_game)
    if table.club:
        await services_of(request).clubs.mark_hinted(table.club.id, table.id)
    return json_response({"seq": table.seq, **answer})


@router.get("/games/{id}/chances")
async def chances(id: str, request: Request, position: str | None = None) -> Response:
    table = await _coached_table(id, request)
    game = analyses.game_as_shown(table, position)
    return json_response({"seq": table.seq, **await _ask(request, analyses.chances, game)})


async def _coached_table(game_id: str, request: Request) -> Table:
    table = await started_table(game_id, request)
    if not table.coach and table.status != "over":
        raise RefusalError("coach_is_off")
    return table


async def _ask(request: Request, job: Callable[[Game], analyses.Json], game: Game) -> analyses.Json:
    charge_for_analysis(request)
    return await _while_wanted(request, services_of(request).analysts.ask, job, game)


async def _replay(request: Request, record: str | bytes) -> Response:
    charge_for_analysis(request, record)
    return _unpacked(await _while_wanted(request, services_of(request).analysts.replay, record))


def _unpacked(answer: PackedJson) -> Response:
    headers = {"Content-Length": str(answer.size)}
    return StreamingResponse(answer.pieces(), headers=headers, media_type="application/json")


async def _while_wanted(
    request: Request, work: Callable[..., Coroutine[Any, Any, T]], *arguments: object
) -> T:
    """Do work on a visitor's behalf, and abandon it if they leave."""
    working = asyncio.create_task(work(visitor(request.scope), *arguments))
    leaving = asyncio.create_task(_until_gone(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ServerRefusalError("cut_short")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
