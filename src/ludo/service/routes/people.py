"""The routes of what outlasts one game: its people, their devices, and rematches."""

import json
from dataclasses import asdict, dataclass, field

from ludo.core.color import Color
from ludo.core.records.proof import new_secret
from ludo.service import ids
from ludo.service.hub import Change
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import Request, Routes
from ludo.tables import commands, lobby, people_views
from ludo.tables.commands import CONTRIBUTION, SHORT_TEXT
from ludo.tables.decide import decide
from ludo.tables.events import Joined
from ludo.tables.refusals import RefusalError
from ludo.tables.series import request_rematch
from ludo.tables.table import Table

MOST_TOKENS = 200
# Anyone with the invitation can cause these writes, which are about as much work as so many plain requests.
_REQUESTS_PER_WRITE = 20

routes = Routes()


@dataclass
class JoinBody:
    name: str | None = field(default=None, metadata={**SHORT_TEXT, "examples": ["Asha"]})
    color: Color | None = field(default=None, metadata={"description": "By default, the first open seat."})
    contribution: str | None = field(default=None, metadata=CONTRIBUTION)


@routes.add("POST", "games/{id}/join", body=JoinBody)
async def join(request: Request) -> object:
    """Take an open seat. Sent with a token of this game, it adds the seat to that token.

    A seat that is kept for a club's member needs that member's token of the club.
    """
    hub, body, key = request.service.hub, request.read(JoinBody), request.idempotency_key
    live = await hub.get(request.params["id"])
    if request.token and live.table.club and await _is_clubs_token(request, live):
        token = await request.service.clubs.seating.sit(
            live.table.club.id, request.digest(request.token), live.table.id, None, body.contribution
        )
        return {"token": token, "color": _first_seat(live, request.digest(token))}
    if request.token is not None:
        await request.authenticate()
    derived = ids.retry_token(live.table.keys.token_key, key) if key else None
    token = request.token or derived or request.new_token()
    retry, fingerprint = derived and ids.digest(derived), _fingerprint(body)
    join = commands.Join(request.digest(token), body.name, body.color, body.contribution, retry, fingerprint)
    decision = await hub.carry_out(live, lambda table, context: decide(table, join, context))
    seated = (event.color for event in decision.events if isinstance(event, Joined))
    return {
        "token": token,
        "color": next(seated, None) or lobby.seat_of_retry(live.table, join, live.context()),
    }


async def _is_clubs_token(request: Request, live: LiveGame) -> bool:
    await request.service.hub.directory.refresh([live])
    by, (people, club) = request.digest(request.token or ""), live.access
    return by not in people.devices and club is not None and by in club.devices


def _first_seat(live: LiveGame, by: str) -> Color:
    if not (colors := live.rights(by).colors):
        raise RefusalError("room_full")
    return colors[0]


def _fingerprint(body: JoinBody) -> str:
    """It is stored with the join, so its form must not change."""
    return ids.digest(json.dumps(asdict(body), ensure_ascii=False, separators=(",", ":")))


@routes.add("GET", "games/{id}/current")
async def current(request: Request) -> object:
    """The id of the game that an invitation to this one now leads to: its latest rematch, or else itself."""
    return {"id": (await request.service.hub.latest(request.params["id"])).table.id}


@routes.add("POST", "internal/games/{id}/rematch")
async def ask_for_rematch(request: Request) -> object:
    service, (live, by) = request.service, await request.authenticate()
    request.charge(service.meters.games)
    if live.table.club:
        await service.clubs.updates.check_room_for(live.table.club.id, 1)
    new_id, secret = ids.new_id(), new_secret()

    def plan(tables: list[Table]) -> Change:
        steps = request_rematch(tables[0], tables[-1], by, new_id, secret, live.context())
        # Any player may ask, so without a limit one invitation would create games without end.
        if steps and steps[0].table.keys.generation > service.limits.rematches_per_game:
            if request.is_visitor:
                raise ServiceRefusalError("only_host_machine")
            if service.create_key:
                raise ServiceRefusalError("too_many_rematches")
        return Change(steps)

    change, latest = await service.hub.submit_to_series(live, plan, whole=False)
    return {"id": new_id if change.steps else latest.id}


@routes.add("POST", "internal/games/{id}/link")
async def make_link(request: Request) -> object:
    (live, by), token = await _at_latest(request), request.new_token()
    command = request.read(commands.MakeLink, by=by, link=request.digest(token))
    if command.color and live.table.id != request.params["id"]:
        raise RefusalError("seat_has_changed", color=command.color)
    await request.service.hub.submit(live, command)
    return {"token": token}


@dataclass
class LinkBody:
    link: str = field(metadata=SHORT_TEXT)
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@routes.add("POST", "internal/games/{id}/offer")
async def link_offer(request: Request) -> object:
    """What a link would give. Nothing is changed."""
    live = await request.service.hub.latest(request.params["id"])
    await request.service.hub.directory.refresh([live])
    return people_views.offer(live.table, request.digest(request.read(LinkBody).link), live.access)


@routes.add("POST", "internal/games/{id}/claim")
async def claim_link(request: Request) -> object:
    live, body = await request.service.hub.latest(request.params["id"]), request.read(LinkBody)
    token = await _own_or_new_token(request, live, f"claim {body.link}")
    command = commands.ClaimLink(request.digest(token), request.digest(body.link), body.name)
    await request.service.hub.submit(live, command)
    return {"token": token}


@routes.add("POST", "internal/games/{id}/ask")
async def ask_back_in(request: Request) -> object:
    live = await request.service.hub.latest(request.params["id"])
    await request.check_may_see(live)
    token = await _own_or_new_token(request, live, "ask")
    await request.service.attendance.learn_from_others(live)
    await request.service.hub.submit(live, request.read(commands.AskBackIn, by=request.digest(token)))
    return {"token": token}


@routes.add("POST", "internal/games/{id}/answer")
async def answer_request(request: Request) -> object:
    live, by = await _at_latest(request)
    await request.service.hub.submit(live, request.read(commands.AnswerRequest, by=by))
    return {}


@dataclass
class TokensBody:
    tokens: list[str] = field(metadata={"max_length": MOST_TOKENS})


@routes.add("POST", "internal/games/{id}/tokens")
async def recognise(request: Request) -> object:
    """Which of a browser's tokens from other games has a place in this one, or else has lost one."""
    tokens, live = request.read(TokensBody).tokens, await request.service.hub.get_fresh(request.params["id"])
    await request.service.hub.directory.refresh([live])
    known = [token for token in tokens if request.digest(token) in live.people.value.devices]

    def merit(token: str) -> tuple[bool, bool]:
        by = request.digest(token)
        return live.rights(by).takes_part, bool(
            live.access.device(by).people or live.access.device(by).request
        )

    return {"token": max(known, key=merit, default=None)}


@dataclass
class MessageBody:
    text: str = field(metadata=SHORT_TEXT)


@routes.add("POST", "internal/games/{id}/say")
async def say(request: Request) -> object:
    _, by = await request.authenticate()
    request.service.talk.say(await request.game_and_people(), by, request.read(MessageBody).text)
    return {}


@routes.add("POST", "internal/games/{id}/nudge")
async def nudge(request: Request) -> object:
    _, by = await request.authenticate()
    request.service.talk.nudge(await request.game_and_people(), by)
    return {}


async def _at_latest(request: Request) -> tuple[LiveGame, str]:
    _, by = await request.authenticate()
    live = await request.service.hub.latest(request.params["id"])
    await request.service.attendance.learn_from_others(live)
    return live, by


async def _own_or_new_token(request: Request, live: LiveGame, purpose: str) -> str:
    """A browser keeps its token, unless that has been shut out or is a link that others may have too."""
    request.charge(request.service.meters.requests, _REQUESTS_PER_WRITE)
    await request.service.hub.directory.refresh([live])
    held = live.access.device(request.token and request.digest(request.token))
    if request.token and held.kind == "device" and (held.people or held.request):
        return request.token
    key = request.idempotency_key
    return ids.derived_token(live.table.keys.token_key, f"{purpose} {key}") if key else request.new_token()
