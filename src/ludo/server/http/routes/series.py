"""The page's routes for what outlasts one game: rematches, and the links and tokens that hold in them all."""

from fastapi import APIRouter, Request, Response

from ludo.server.http.bodies import ClaimBody, LinkBody, TokensBody
from ludo.server.http.guard import visitor
from ludo.server.live.series import SeriesPlan, submit_to_series
from ludo.service import ids
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes.routing import (
    authenticate,
    authenticate_in_room,
    json_response,
    read_body,
    services_of,
)
from ludo.service.service import Services
from ludo.tables import commands
from ludo.tables.apply import Step
from ludo.tables.decide import decide
from ludo.tables.table import Table

# Reading and extending one more game of a series is about as much work as this many plain requests.
_REQUESTS_PER_GAME = 10

router = APIRouter(prefix="/api/internal/games")


@router.post("/{id}/rematch")
async def ask_for_rematch(request: Request) -> Response:
    live, by = await authenticate(request)
    services_of(request).meters.games.spend(visitor(request.scope))
    if live.table.club:
        await services_of(request).clubs.office.check_room_for(live.table.club.id, 1)
    new_id, keys = ids.new_id(), ids.new_keys()
    left = await _rematches_left(services_of(request), live.table)
    steps: list[Step] = []

    def plan(series: list[Table]) -> list[Step]:
        steps[:] = series.request(series, by, new_id, keys, live.context())
        if steps and left is not None and (left < 1 or steps[0].table.keys.series != live.table.keys.series):
            raise ServerRefusalError("too_many_rematches")
        return steps

    series = await _submit(request, live, plan, earlier_too=False)
    return json_response({"id": new_id if steps else series[-1].id})


@router.post("/{id}/link")
async def make_link(request: Request) -> Response:
    live, by = await authenticate_in_room(request)
    body, token = read_body(request, LinkBody), ids.new_token()
    await _carry_across(request, live, commands.MakeLink(by, ids.digest(token), body.color, body.seen))
    return json_response({"token": token})


@router.post("/{id}/claim")
async def claim_link(request: Request) -> Response:
    live, by = await authenticate(request)
    body, token = read_body(request, ClaimBody), ids.new_token()
    link = ids.digest(body.link)
    await _carry_across(request, live, commands.ClaimLink(by, link, body.name, ids.digest(token)))
    return json_response({"token": body.link if by == link else token})


@router.post("/{id}/tokens")
async def recognise(id: str, request: Request, body: TokensBody) -> Response:
    """Which of a browser's tokens from other games has a place in this one, or else has lost one."""
    table = (await services_of(request).hub.get_fresh(id)).table
    known = [token for token in body.tokens if ids.digest(token) in table.grants]
    best = max(known, key=lambda token: table.grant_of(ids.digest(token)).takes_part, default=None)
    return json_response({"token": best})


async def _rematches_left(services: Services, table: Table) -> int | None:
    """A rematch needs no key, so without a limit one invitation would create games without end."""
    if services.settings.create_key is None:
        return None
    game_ids = await services.hub.store.read(services.hub.log.series, table.keys.series)
    return services.settings.limits.rematches_per_game - (len(game_ids) - 1)


async def _carry_across(request: Request, live: LiveGame, command: commands.Command) -> None:
    def plan(series: list[Table]) -> list[Step]:
        return series.steps_across(series, live.table, decide(live.table, command, live.context()))

    await _submit(request, live, plan, earlier_too=True)


async def _submit(request: Request, live: LiveGame, plan: SeriesPlan, *, earlier_too: bool) -> list[Table]:
    services = services_of(request)

    def paid_plan(series: list[Table]) -> list[Step]:
        services.meters.requests.spend(visitor(request.scope), _REQUESTS_PER_GAME * (len(series) - 1))
        return plan(series)

    return await submit_to_series(services.hub, live, paid_plan, earlier_too=earlier_too)
