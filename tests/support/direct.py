"""The service's routes called directly, with no HTTP or thread, for tests that send very many requests."""

import asyncio
import copy
import json
import re

from ludo import LudoError
from ludo.service.codec import decoded, to_json
from ludo.service.limits import Limits
from ludo.service.prepared import Prepared
from ludo.service.routes import clubs, games, members, people
from ludo.service.routes.routing import Request
from ludo.service.scheduling import Workers
from ludo.service.service import Service
from tests.support.host import ManualClock
from tests.support.memory_log import MemoryLog

_ROUTES = [
    (route, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path)))
    for route in (*games.routes, *people.routes, *clubs.routes, *members.routes)
]
_AMPLE = Limits(**dict.fromkeys(("requests_per_minute", "games_per_hour", "club_changes_per_minute"), 10**9))


class _Request(Request):
    def read(self, kind, **given):
        return decoded(kind, {**json.loads(self.body), **given})


class DirectHost:
    """Its service is not started, so bots move only when `move_bots` is called."""

    def __init__(self, loop, log=None, clock=None):
        self.loop, self.log, self.clock = loop, log or MemoryLog(), clock or ManualClock()
        self.service = Service(self.log, self.clock, Workers(), _AMPLE)

    def twin(self):
        """Another server, on a copy of the storage."""
        return DirectHost(self.loop, copy.deepcopy(self.log), copy.copy(self.clock))

    def beside(self):
        """Another server, on the same storage."""
        return DirectHost(self.loop, self.log, self.clock)

    def send(self, method, path, token=None, /, **body):
        """The answer, or None if the request is refused."""
        route, found = next(
            (route, found)
            for route, each in _ROUTES
            if route.method == method and (found := each.fullmatch(path))
        )
        headers = {"authorization": f"Bearer {token}"} if token else {}
        request = _Request(self.service, found.groupdict(), headers, json.dumps(body).encode(), "")
        try:
            answer = self.loop.run_until_complete(route.handler(request)) or {"is": "done"}
        except LudoError:
            return None
        return json.loads(answer.plain() if isinstance(answer, Prepared) else to_json(answer))

    def table(self, game):
        return self.loop.run_until_complete(self.service.hub.get_fresh(game)).table

    def move_bots(self, game):
        live = self.loop.run_until_complete(self.service.hub.get_fresh(game))
        while self.loop.run_until_complete(self.service.bot_turns.act(live)):
            pass

    def close(self):
        self.loop.run_until_complete(self.service.background.close())
        self.loop.run_until_complete(asyncio.sleep(0))
