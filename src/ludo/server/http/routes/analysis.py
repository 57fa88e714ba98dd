"""The page's routes for replays and the coach."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from ludo.core.game import Game
from ludo.core.records.record import write_record
from ludo.server.http.bodies import HintBody
from ludo.server.http.routes.access import charge_for_analysis, json_response, services_of, started_table
from ludo.server.live import analyses
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

# A usual game is replayed at once in a thread; only a huge one is worth the wait for a worker.
_THREAD_RECORD_BYTES = 30_000

router = APIRouter(prefix="/api/internal")


@router.post("/records")
async def read_upload(request: Request) -> Response:
    return await _replay(request, await request.body())


@router.get("/games/{id}/replay")
async def replay(id: str, request: Request) -> Response:
    return await _replay(request, write_record((await started_table(id, request)).record()))


@router.post("/review")
async def review(request: Request) -> Response:
    record = await request.body()
    charge_for_analysis(request, record)
    return json_response(await services_of(request).analysts.run(analyses.review, record))


@router.post("/hint")
async def hint_for_position(request: Request, body: HintBody) -> Response:
    return json_response(await _ask(request, analyses.hint, Game.from_position(body.position, body.rules)))


@router.get("/games/{id}/hint")
async def hint(id: str, request: Request) -> Response:
    table = await _coached_table(id, request)
    return json_response({"seq": table.seq, **await _ask(request, analyses.hint, table.started_game)})


@router.get("/games/{id}/chances")
async def chances(id: str, request: Request, position: str | None = None) -> Response:
    """A page that is still showing earlier moves names the position that it has reached."""
    table = await _coached_table(id, request)
    game = table.started_game
    if position is not None and position != str(game.position):
        game = Game.from_position(position, table.rules)
    return json_response({"seq": table.seq, **await _ask(request, analyses.chances, game)})


async def _coached_table(game_id: str, request: Request) -> Table:
    table = await started_table(game_id, request)
    if not table.coach and table.status != "over":
        raise RefusalError("coach_is_off")
    return table


async def _ask(request: Request, job: Callable[[Game], analyses.Json], game: Game) -> analyses.Json:
    charge_for_analysis(request)
    return await services_of(request).analysts.run(job, game)


async def _replay(request: Request, record: str | bytes) -> Response:
    services = services_of(request)
    charge_for_analysis(request, record)
    run = asyncio.to_thread if len(record) <= _THREAD_RECORD_BYTES else services.analysts.run
    return json_response(await run(analyses.replay, record))
