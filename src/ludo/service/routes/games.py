"""The routes of games. A table's command becomes one by a line of `_declare`."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from ludo.core.color import Color
from ludo.core.records.record import write_record
from ludo.service import ids
from ludo.service.hub import SeriesPlan
from ludo.service.live_game import LiveGame
from ludo.service.log import DamagedGameError
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import File, Request, Routes
from ludo.tables import commands, lobby, views
from ludo.tables.apply import Step
from ludo.tables.commands import CONTRIBUTION, SHORT_TEXT, TURN_SECONDS, Command
from ludo.tables.decide import decide
from ludo.tables.refusals import RefusalError, check_host
from ludo.tables.series import request_rematch, steps_across
from ludo.tables.table import Table
from ludo.tables.waiting import Context

MOST_SUMMARIES = 200
# Reading and extending one more game of a series is about as much work as this many plain requests.
_REQUESTS_PER_GAME = 10

routes = Routes()


def _declare(path: str, kind: type[Command], *, turns_on_presence: bool = False) -> None:
    """The body holds the command's fields, and the answer is the state that it leaves."""

    async def carry_out(request: Request) -> object:
        live, by = await (
            _authenticate_in_room(request, kind) if turns_on_presence else request.authenticate()
        )
        return views.state(await request.service.hub.submit(live, request.read(kind, by=by)))

    carry_out.__name__, carry_out.__doc__ = path.rpartition("/")[2].replace("-", "_"), kind.__doc__
    routes.add("POST", path, body=kind)(carry_out)


# Routes are tried in order, and nearly every request is for one of the first two.
_declare("games/{id}/roll", commands.Roll)
_declare("games/{id}/move", commands.Play)
_declare("games/{id}/start", commands.Start, turns_on_presence=True)
_declare("internal/games/{id}/undo", commands.Undo)
_declare("internal/games/{id}/redo", commands.Redo)
_declare("internal/games/{id}/name", commands.Rename)
_declare("internal/games/{id}/contribute", commands.Contribute)
_declare("internal/games/{id}/ready", commands.GetReady)
_declare("internal/games/{id}/seat", commands.ChangeSeat, turns_on_presence=True)
_declare("internal/games/{id}/stand-in", commands.StandIn, turns_on_presence=True)
_declare("internal/games/{id}/settings", commands.ChangeSettings, turns_on_presence=True)
_declare("internal/games/{id}/end", commands.End, turns_on_presence=True)


@routes.add("GET", "health")
async def health(request: Request) -> object:
    """200 when the database can store a command. HEAD works too."""
    await request.service.log.check()
    return {"status": "ok"}


@dataclass
class NewGameBody:
    seats: dict[str, str] = field(
        metadata={
            "description": "For two to six colours: `human`, `open` or `bot:NAME`.",
            "examples": [{"red": "human", "green": "open", "yellow": "bot:medium"}],
        }
    )
    rules: str = field(default="classic", metadata=SHORT_TEXT)
    start: bool = field(default=True, metadata={"description": "False always waits for /start."})
    names: dict[str, str | None] = field(default_factory=dict, metadata={"description": "By colour."})
    own_dice: bool = field(default=False, metadata={"description": "Players enter throws. Not in a room."})
    turn_seconds: int | None = field(default=None, metadata=TURN_SECONDS)
    coach: bool = field(default=False, metadata={"description": "Allow hints in a room."})
    record: str | None = field(default=None, metadata={"description": "A game to continue. Its rules hold."})
    club: str | None = field(default=None, metadata={"description": "The id of a club that it counts for."})
    members: dict[str, str] = field(default_factory=dict, metadata={"description": "The club's, by colour."})


@routes.add("POST", "games", body=NewGameBody, takes_record=True)
async def create(request: Request) -> object:
    """Create a game. With no open seat it starts at once, unless `start` is false.

    With `club`, send a token of that club as `Authorization: Bearer TOKEN`.
    """
    service, token, fields = request.service, request.new_token(), asdict(request.read(NewGameBody))
    club, members = fields.pop("club"), fields.pop("members")
    new = lobby.NewGame(request.digest(token), **fields)
    request.check_create_key()
    if new.record is not None:
        request.charge_for_analysis(new.record)
    if club is not None:
        new = await service.clubs.seating.for_members(club, request.token, new, members)
    elif members:
        raise ServiceRefusalError("bad_field", field="members", problem="Members need a club")
    context = Context(service.clock.time(), service.hub.policy)
    steps = await service.workers.offload(lobby.create, ids.new_id(), ids.new_keys(), new, context)
    request.charge(service.meters.games)
    await service.hub.submit_plan([], lambda: steps)
    return {"id": steps[0].table.id, "token": token, "dice_hash": steps[0].table.dice_hash}


@routes.add("GET", "games/{id}")
async def state(request: Request) -> object:
    """The game as it stands. No token is needed to watch."""
    return views.state((await request.game()).table)


@dataclass
class JoinBody:
    name: str | None = field(default=None, metadata={**SHORT_TEXT, "examples": ["Asha"]})
    color: Color | None = field(default=None, metadata={"description": "By default, the first open seat."})
    contribution: str | None = field(default=None, metadata=CONTRIBUTION)


@routes.add("POST", "games/{id}/join", body=JoinBody)
async def join(request: Request) -> object:
    """Take an open seat. Sent with a token of this game, it adds the seat to that token."""
    hub, body, key = request.service.hub, request.read(JoinBody), request.idempotency_key
    if request.token is not None:
        await request.authenticate()
    live = await hub.get(request.params["id"])
    derived = ids.retry_token(live.table.keys.token_key, key) if key else None
    token = request.token or derived or request.new_token()
    retry, fingerprint = derived and ids.digest(derived), _fingerprint(body)
    join = commands.Join(request.digest(token), body.name, body.color, body.contribution, retry, fingerprint)
    table = await hub.submit(live, join)
    return {"token": token, "color": table.joins[retry or join.by].color}


def _fingerprint(body: JoinBody) -> str:
    """It is stored with the join, so its form must not change."""
    return ids.digest(json.dumps(asdict(body), ensure_ascii=False, separators=(",", ":")))


@routes.add("GET", "games/{id}/record")
async def record(request: Request) -> object:
    """The game so far as a .ludo file. The dice secret is in it only once the game is over."""
    table = await request.started_table()
    request.charge_for_replay(table)
    return File(write_record(table.record()), "text/plain", f'inline; filename="ludo-{table.id[:6]}.ludo"')


@routes.add("GET", "games/{id}/seat")
async def seat(request: Request) -> object:
    """The state, with what the token holds in the game."""
    _, by = await request.authenticate()
    return views.seat_state((await request.game()).table, by)


@dataclass
class SummariesBody:
    ids: list[str] = field(metadata={"max_length": MOST_SUMMARIES})
    tokens: dict[str, str] = field(default_factory=dict, metadata={"max_length": MOST_SUMMARIES})  # by id


@routes.add("POST", "internal/games/summaries")
async def summaries(request: Request) -> object:
    body, found = request.read(SummariesBody), []
    request.charge(request.service.meters.requests, len(body.ids))
    for game_id in dict.fromkeys(body.ids):
        # One game that is gone or damaged must not hide the others.
        with suppress(RefusalError, DamagedGameError):
            table = (await request.service.hub.get_fresh(game_id)).table
            found.append(views.summary(table, request.digest(body.tokens.get(game_id, ""))))
    return found


@routes.add("GET", "internal/games/{id}")
async def view(request: Request) -> object:
    by = None if request.token is None else (await request.authenticate())[1]
    live = await request.game()
    request.charge_for_replay(live.table)
    return await request.service.workers.offload(views.view, live.table, by, live.context())


@routes.add("DELETE", "internal/games/{id}")
async def delete(request: Request) -> object:
    live, by = await request.authenticate()
    await request.service.hub.refresh(live)
    check_host(live.table, by)
    await request.service.hub.delete(live.table.id)
    return {}


# What outlasts one game: rematches, and the links and tokens that hold in them all.


@routes.add("POST", "internal/games/{id}/rematch")
async def ask_for_rematch(request: Request) -> object:
    service, (live, by) = request.service, await request.authenticate()
    request.charge(service.meters.games)
    if live.table.club:
        await service.clubs.updates.check_room_for(live.table.club.id, 1)
    new_id, keys, own_series = ids.new_id(), ids.new_keys(), live.table.keys.series
    # A rematch needs no key, so without a limit one invitation would create games without end.
    stored = await service.log.series(own_series) if service.create_key else None
    steps: list[Step] = []

    def plan(series: list[Table]) -> list[Step]:
        steps[:] = request_rematch(series, by, new_id, keys, live.context())
        is_beyond = stored is not None and len(stored) > service.limits.rematches_per_game
        if steps and stored is not None and (is_beyond or steps[0].table.keys.series != own_series):
            raise ServiceRefusalError("too_many_rematches")
        return steps

    series = await _submit_to_series(request, live, plan, earlier_too=False)
    return {"id": new_id if steps else series[-1].id}


@routes.add("POST", "internal/games/{id}/link")
async def make_link(request: Request) -> object:
    (live, by), token = await _authenticate_in_room(request, commands.MakeLink), request.new_token()
    await _carry_across(
        request, live, request.read(commands.MakeLink, by=by, token_hash=request.digest(token))
    )
    return {"token": token}


@dataclass
class ClaimBody:
    link: str
    name: str | None = None


@routes.add("POST", "internal/games/{id}/claim")
async def claim_link(request: Request) -> object:
    live, by = await request.authenticate()
    body, token = request.read(ClaimBody), request.new_token()
    link = request.digest(body.link)
    await _carry_across(request, live, commands.ClaimLink(by, link, body.name, request.digest(token)))
    return {"token": body.link if by == link else token}


@dataclass
class TokensBody:
    tokens: list[str] = field(metadata={"max_length": MOST_SUMMARIES})


@routes.add("POST", "internal/games/{id}/tokens")
async def recognise(request: Request) -> object:
    """Which of a browser's tokens from other games has a place in this one, or else has lost one."""
    tokens, table = request.read(TokensBody).tokens, (await request.game()).table
    known = [token for token in tokens if request.digest(token) in table.grants]
    return {
        "token": max(known, key=lambda token: table.grant_of(request.digest(token)).takes_part, default=None)
    }


async def _authenticate_in_room(request: Request, kind: type[Command]) -> tuple[LiveGame, str]:
    """For a command that turns on who is away. Of the host's, only asking for a stand-in does."""
    live, by = await request.authenticate()
    if kind is commands.StandIn or not live.table.grant_of(by).is_host:
        await request.service.attendance.learn_from_others(live)
    return live, by


async def _carry_across(request: Request, live: LiveGame, command: Command) -> None:
    def plan(series: list[Table]) -> list[Step]:
        return steps_across(series, live.table, decide(live.table, command, live.context()))

    await _submit_to_series(request, live, plan, earlier_too=True)


async def _submit_to_series(
    request: Request, live: LiveGame, plan: SeriesPlan, *, earlier_too: bool
) -> list[Table]:
    def paid_plan(series: list[Table]) -> list[Step]:
        request.charge(request.service.meters.requests, _REQUESTS_PER_GAME * (len(series) - 1))
        return plan(series)

    return await request.service.hub.submit_to_series(live, paid_plan, earlier_too=earlier_too)
