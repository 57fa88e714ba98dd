"""The routes of games. A table's command becomes one by a line of `_declare`."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field

from ludo.core.records.record import write_record
from ludo.service import ids
from ludo.service.log import DamagedError
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import File, Request, Routes
from ludo.tables import commands, lobby, views
from ludo.tables.commands import SHORT_TEXT, TURN_SECONDS, Command
from ludo.tables.decide import check_may_delete
from ludo.tables.refusals import RefusalError
from ludo.tables.waiting import Context

MOST_SUMMARIES = 200

routes = Routes()


def _declare(path: str, kind: type[Command], *, turns_on_presence: bool = False) -> None:
    """The body holds the command's fields, and the answer is the state that it leaves."""

    async def carry_out(request: Request) -> object:
        live, by = await request.authenticate()
        if live.is_private and not live.is_visible_to([by]):  # even a refusal may hold the state
            await request.check_may_see(live)
        # Of the host's commands, only asking for a stand-in turns on who is away.
        if turns_on_presence and (kind is commands.StandIn or not live.rights(by).is_host):
            await request.service.attendance.learn_from_others(live)
        return views.state(await request.service.hub.submit(live, request.read(kind, by=by)))

    carry_out.__name__, carry_out.__doc__ = path.rpartition("/")[2].replace("-", "_"), kind.__doc__
    routes.add("POST", path, body=kind)(carry_out)


# Routes are tried in order, and nearly every request is for one of the first two.
_declare("games/{id}/roll", commands.Roll)
_declare("games/{id}/move", commands.Play)
_declare("games/{id}/start", commands.Start, turns_on_presence=True)
_declare("games/{id}/resign", commands.Resign)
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
    request.check_may_create()
    if new.record is not None:
        request.charge_for_analysis(new.record)
    if club is not None:
        new = await service.clubs.seating.for_members(club, request.token, new, members)
    elif members:
        raise ServiceRefusalError("bad_field", field="members", problem="Members need a club")
    context = Context(service.clock.time(), service.hub.policy)
    steps, people = await service.workers.offload(lobby.create, ids.new_id(), ids.new_keys(), new, context)
    request.charge(service.meters.games)
    await service.hub.create(steps, people)
    return {"id": steps[0].table.id, "token": token, "dice_hash": steps[0].table.dice_hash}


@routes.add("GET", "games/{id}")
async def state(request: Request) -> object:
    """The game as it stands. No token is needed to watch, unless it is a private club's."""
    return views.state((await request.game()).table)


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
    live = await request.game_and_people()
    return views.seat_state(live.table, live.rights(by))


@dataclass
class SummariesBody:
    ids: list[str] = field(metadata={"max_length": MOST_SUMMARIES})
    tokens: dict[str, str] = field(default_factory=dict, metadata={"max_length": MOST_SUMMARIES})  # by id


@routes.add("POST", "internal/games/summaries")
async def summaries(request: Request) -> object:
    hub, body, found = request.service.hub, request.read(SummariesBody), []
    request.charge(request.service.meters.requests, len(body.ids))
    for game_id in dict.fromkeys(body.ids):
        # One game that is gone or damaged must not hide the others.
        with suppress(RefusalError, DamagedError):
            live = await hub.get_fresh(game_id)
            await hub.directory.refresh([live])
            by = request.digest(body.tokens.get(game_id, ""))
            if not live.is_private or live.is_visible_to([by, *request.passes]):
                found.append(views.summary(live.table, by, live.access))
    return found


@routes.add("GET", "internal/games/{id}")
async def view(request: Request) -> object:
    by = None if request.token is None else (await request.authenticate())[1]
    live = await request.game_and_people()
    request.charge_for_replay(live.table)
    return await request.service.workers.offload(views.view, live.table, by, live.context())


@routes.add("DELETE", "internal/games/{id}")
async def delete(request: Request) -> object:
    _, by = await request.authenticate()
    live = await request.game_and_people()
    check_may_delete(live.table, by, live.context())
    await request.service.hub.delete(live.table.id)
    return {}
