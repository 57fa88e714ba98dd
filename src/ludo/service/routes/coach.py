"""The routes of rules, replays and the coach."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from ludo.core.boards import BOARDS
from ludo.core.color import seat_players
from ludo.core.game import Game
from ludo.core.records.record import write_record
from ludo.core.rules import Rules
from ludo.service import analyses
from ludo.service.attendance import REACTIONS
from ludo.service.refusals import ServiceRefusalError
from ludo.service.reviews import ReviewCache
from ludo.service.routes.routing import Request, Routes
from ludo.service.scheduling import Lane
from ludo.service.service import Service
from ludo.tables.game_views import catalog_view, geometry_view, rules_view
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

routes = Routes()
_REVIEWS: WeakKeyDictionary[Service, ReviewCache] = WeakKeyDictionary()


@routes.add("GET", "internal/catalog")
async def catalog(request: Request) -> object:
    offered = catalog_view(request.service.hub.policy.bots, REACTIONS)
    return {**offered, "is_visitor": True} if request.is_visitor else offered


@routes.add("GET", "internal/boards/{name}")
async def geometry(request: Request) -> object:
    if request.params["name"] not in BOARDS:
        raise ServiceRefusalError("no_such_address")
    return geometry_view(BOARDS[request.params["name"]])


@dataclass
class RulesQuery:
    rules: str = "classic"
    players: str = "red yellow"


@routes.add("GET", "internal/rules")
async def read_rules(request: Request) -> object:
    query = request.read(RulesQuery)
    return rules_view(Rules(query.rules), seat_players(query.players))


@routes.add("POST", "internal/records", takes_record=True, is_slow=True)
async def read_upload(request: Request) -> object:
    return await replay_of(request, request.body)


@routes.add("GET", "internal/games/{id}/replay", is_slow=True)
async def replay(request: Request) -> object:
    return await replay_of(request, write_record((await request.started_table()).record()))


@routes.add("POST", "internal/review", takes_record=True, is_slow=True)
async def review(request: Request) -> object:
    """The review, or else what has been found so far and the share that is `done`: ask again for more."""
    request.charge_for_analysis(request.body)
    cache = _REVIEWS.setdefault(request.service, ReviewCache())
    return await cache.go_on(request.service.workers, request.client, request.body)


@dataclass
class HintBody:
    position: str
    rules: str = "classic"
    resigned: list[str] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)  # the moves of one way to play the hand


@routes.add("POST", "internal/hint", is_slow=True)
async def hint_for_position(request: Request) -> object:
    body = request.read(HintBody)
    game = analyses.game_at(body.position, body.rules, body.resigned)
    return await ask_coach(request, partial(analyses.hint, tried=body.tried), game)


@routes.add("POST", "internal/games/{id}/hint", is_slow=True)
async def hint(request: Request) -> object:
    """For the player to move. It marks a club's game, once there is an answer to give."""
    _, by = await request.authenticate()
    table, live = await _coached_table(request), await request.game_and_people()
    if (turn := table.started_game.turn) not in live.rights(by).colors:
        raise RefusalError("not_your_turn", color=turn)
    answer = await ask_coach(request, analyses.hint, table.started_game)
    if table.club:
        await request.service.clubs.updates.mark_hinted(table.club.id, table.id, turn)
    return {"seq": table.seq, **answer}


@dataclass
class ChancesQuery:
    position: str | None = None  # which a page that is still showing earlier moves has reached


@routes.add("GET", "internal/games/{id}/chances", is_slow=True)
async def chances(request: Request) -> object:
    table, position = await _coached_table(request), request.read(ChancesQuery).position
    game = table.started_game
    if position is not None and position != str(game.position):
        game = analyses.game_at(position, table.rules, game.resigned)
    return {"seq": table.seq, **await ask_coach(request, analyses.chances, game)}


async def replay_of(request: Request, record: str | bytes) -> object:
    workers = request.service.workers
    request.charge_for_analysis(record)
    if len(record) <= analyses.USUAL_RECORD_BYTES:  # done sooner than a process could start
        return await workers.offload(analyses.replay, record, workers.pack)
    return await workers.run(Lane.HUGE_REPLAYS, request.client, analyses.replay, record, workers.pack)


async def _coached_table(request: Request) -> Table:
    table = await request.started_table()
    if not table.coach and table.status != "over":
        raise RefusalError("coach_is_off")
    return table


async def ask_coach(request: Request, job: Callable[[Game], analyses.Json], game: Game) -> analyses.Json:
    request.charge_for_analysis()
    return await request.service.workers.run(Lane.HINTS, request.client, job, game)
