"""The service's routes, answered in the browser, and the few that a device answers in its own way."""

import json
import re
from typing import TypeVar
from urllib.parse import parse_qsl, urlsplit

from ludo import bots
from ludo.bots.network.plain import appraise
from ludo.bots.strong import HardBot
from ludo.core.errors import LudoError
from ludo.core.game import Game, state_of, switches_in
from ludo.device.browser import OWNER, Browser, BrowserLog, BrowserWorkers, DeviceRefusalError
from ludo.device.reviewing import DeviceCoach
from ludo.service.codec import decoded, to_json
from ludo.service.limits import Limits
from ludo.service.live_game import Follower
from ludo.service.log import DamagedGameError, refusal_for
from ludo.service.routes import coach, games, people, positions
from ludo.service.routes.routing import File, Request, Routes
from ludo.service.scheduling import Clock, Lane
from ludo.service.service import Service
from ludo.tables.refusals import refusal_view

T = TypeVar("T")

_AMPLE = 10**9
# Nobody is ever away from a table at one screen, and nobody else shares the device.
LIMITS = Limits(
    away_seconds=0,
    stalled_seconds=0,
    requests_per_minute=_AMPLE,
    games_per_hour=_AMPLE,
    analyses_per_minute=_AMPLE,
)


class _DeviceRequest(Request):
    """Its only sender is the page, so a body's constraints are not checked."""

    def read(self, kind: type[T], **given: object) -> T:
        return decoded(kind, {**json.loads(self.body or "{}"), **given})

    @property
    def token(self) -> str:
        return OWNER

    def new_token(self) -> str:
        return OWNER

    def digest(self, token: str) -> str:
        return OWNER


class _Tab(Follower):
    def __init__(self, browser: Browser, game_id: str) -> None:
        super().__init__()
        self._browser, self._game_id = browser, game_id

    def push(self, frame: str) -> None:
        self._browser.tell(self._game_id, frame)

    def close(self, code: int) -> None:
        """There is no connection to close."""


class Device:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._service = Service(BrowserLog(browser), Clock(), BrowserWorkers(browser), LIMITS)
        self._coach = DeviceCoach()
        own = Routes()
        own.add("POST", "games/{id}/follow")(self._follow)
        own.add("POST", "games/{id}/prepare")(self._prepare_bots)
        own.add("POST", "games/{id}/bot")(self._play_bot)
        own.add("POST", "games/{id}/study")(self._study)
        own.add("POST", "internal/review")(self._go_on_reviewing)
        own.add("DELETE", "internal/games/{id}")(self._delete)
        self._routes = [
            (route, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path)))
            for route in (*own, *games.routes, *people.routes, *coach.routes, *positions.routes)
        ]

    async def answer(self, method: str, address: str, body: bytes) -> str:
        """As JSON: the route's `answer`, or its `refusal`."""
        try:
            answer = await self._route(method, address, body)
            return to_json({"answer": answer.content if isinstance(answer, File) else answer})
        except LudoError as error:
            return to_json({"refusal": refusal_view(_in_a_devices_words(error))})

    async def _route(self, method: str, address: str, body: bytes) -> object:
        parts = urlsplit(address)
        if method == "GET":
            body = to_json(dict(parse_qsl(parts.query))).encode()
        for route, pattern in self._routes:
            if route.method == method and (found := pattern.fullmatch(parts.path)):
                return await route.handler(_DeviceRequest(self._service, found.groupdict(), {}, body, OWNER))
        raise DeviceRefusalError("not_on_device")

    async def _follow(self, request: Request) -> object:
        """Send the page what it has missed, and from then on each event."""
        hub = self._service.hub
        live, tab = await hub.get(request.params["id"]), _Tab(self._browser, request.params["id"])
        live.followers.clear()  # or another tab's events could come ahead of earlier ones
        await hub.refresh(live)
        async with live.lock:
            for frame in await hub.past_frames(live, json.loads(request.body)["after"]):
                tab.push(frame)
            live.followers = {tab}
        return {}

    async def _prepare_bots(self, request: Request) -> object:
        """Fetch and unpack the network that a bot here will need, so that its first move does not wait."""
        table = (await request.game()).table
        seated = [bots.get(seat.bot) for seat in table.seats.values() if seat.bot in bots.NAMES]
        if table.status != "over" and any(isinstance(bot, HardBot) for bot in seated):
            game = Game(list(table.seats), table.rules)
            await self._service.workers.run(
                Lane.BOTS, OWNER, appraise, state_of(game), switches_in(game), None, []
            )
        return {}

    async def _play_bot(self, request: Request) -> object:
        """The page asks for each roll and move, so bots rest in a game that is left."""
        return {"acted": await self._service.bot_turns.act(await request.game())}

    async def _delete(self, request: Request) -> object:
        """Every game here is its owner's, so even one that cannot be read may go."""
        await self._service.hub.delete(request.params["id"])
        return {}

    async def _go_on_reviewing(self, request: Request) -> object:
        return await self._service.workers.run(Lane.REVIEWS, OWNER, self._coach.review, request.body)

    async def _study(self, request: Request) -> object:
        """A moment's work on the game's review. The answer says nothing of what was found."""
        table = (await self._service.hub.get(request.params["id"])).table
        return {"more": await self._service.workers.run(Lane.REVIEWS, OWNER, self._coach.study, table)}


def _in_a_devices_words(error: LudoError) -> LudoError:
    if isinstance(error, DamagedGameError):
        return DeviceRefusalError("stored_game_unreadable")
    return DeviceRefusalError("not_on_device") if error.reason == "no_such_game" else refusal_for(error)
