"""The page's routes for replays and the coach."""

import asyncio

from fastapi import APIRouter, Request, Response

from ludo.core.record import write_record
from ludo.server import jobs
from ludo.server.guard import visitor
from ludo.server.routes.access import json_response, services_of
from ludo.server.routes.public import started_table

# A usual game is replayed at once in a thread; only a huge one is worth the wait for a worker.
_THREAD_RECORD_BYTES = 30_000
_RECORD_BYTES_PER_ANALYSIS = 1000

router = APIRouter(prefix="/api/internal")


@router.post("/records")
async def read_upload(request: Request) -> Response:
    return await _replay(request, await request.body())


@router.get("/games/{id}/replay")
async def replay(id: str, request: Request) -> Response:
    return await _replay(request, write_record((await started_table(id, request)).record()))


async def _replay(request: Request, record: str | bytes) -> Response:
    services = services_of(request)
    _charge(request, record)
    run = asyncio.to_thread if len(record) <= _THREAD_RECORD_BYTES else services.analysts.run
    return json_response(await run(jobs.replay, record))


def _charge(request: Request, record: str | bytes = "") -> None:
    cost = 1 + len(record) // _RECORD_BYTES_PER_ANALYSIS
    services_of(request).meters.analyses.spend(visitor(request.scope), cost)
