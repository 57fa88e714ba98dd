"""A route, the request that it is given, and what its handlers share."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from ludo.service import ids
from ludo.service.limits import Allowance
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServiceRefusalError
from ludo.service.service import Service
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table

T = TypeVar("T")

# Replaying this many events is about as much work as one plain request.
EVENTS_PER_REQUEST = 20
_RECORD_BYTES_PER_ANALYSIS = 1000
_IDEMPOTENCY_KEY_LENGTH = 200
MOST_PASSES = 50


class File(NamedTuple):
    """An answer that is not one JSON value."""

    content: str | bytes | AsyncIterator[bytes]
    media_type: str
    disposition: str | None = None


@dataclass
class Request(ABC):
    service: Service
    params: Mapping[str, str]  # from the path
    headers: Mapping[str, str]  # by names in lower case
    body: bytes
    client: str  # whom it counts against
    is_visitor: bool = False  # it came through the host's tunnel

    @abstractmethod
    def read(self, kind: type[T], **given: object) -> T:
        """The dataclass that its JSON body fills, or for a GET its query. The sender cannot set `given`."""

    @property
    def token(self) -> str | None:
        header = self.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.strip().partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def idempotency_key(self) -> str | None:
        key = self.headers.get("idempotency-key")
        if key and len(key) > _IDEMPOTENCY_KEY_LENGTH:
            problem = f"String should have at most {_IDEMPOTENCY_KEY_LENGTH} characters"
            raise ServiceRefusalError("bad_field", field="idempotency-key", problem=problem)
        return key

    @property
    def passes(self) -> list[str]:
        """The hashes of all its tokens. A page cannot know which one opens a private club's game."""
        others = self.headers.get("ludo-tokens", "").split()[:MOST_PASSES]
        return [self.digest(token) for token in (self.token, *others) if token]

    def new_token(self) -> str:
        return ids.new_token()

    def digest(self, token: str) -> str:
        """What a table knows a token by."""
        return ids.digest(token)

    async def authenticate(self) -> tuple[LiveGame, str]:
        """The game in the path, and the hash of the token, which that game's series must know."""
        if not (token := self.token):
            raise ServiceRefusalError("token_missing")
        live, by = await self.service.hub.get(self.params["id"]), self.digest(token)
        if by not in live.people.value.devices:
            await self.service.hub.refresh(live)  # another server may have just given it out
            await self.service.hub.directory.refresh([live])
        if by not in live.people.value.devices:
            raise ServiceRefusalError("token_unknown")
        return live, by

    async def game(self) -> LiveGame:
        """The game in the path, as it is stored now, if the sender may see it."""
        live = await self.service.hub.get_fresh(self.params["id"])
        await self.check_may_see(live)
        return live

    async def check_may_see(self, live: LiveGame) -> None:
        if live.club:
            await self.service.hub.directory.refresh([live])
            if not live.is_visible_to(self.passes):
                raise ServiceRefusalError("game_is_private")

    async def game_and_people(self) -> LiveGame:
        """The same, for what turns on the sender's rights and stores nothing that would prove them."""
        live = await self.game()
        if not live.club:
            await self.service.hub.directory.refresh([live])
        return live

    async def started_table(self) -> Table:
        table = (await self.game()).table
        if table.game is None:
            raise RefusalError("not_started")
        return table

    def check_may_create(self) -> None:
        if self.is_visitor:
            raise ServiceRefusalError("only_host_machine")
        if (key := self.service.create_key) is not None:
            key.check(self.headers.get("ludo-create-key"), self.client, self.service.meters.wrong_keys)

    def charge(self, allowance: Allowance, cost: int = 1) -> None:
        allowance.spend(self.client, cost)

    def charge_for_replay(self, table: Table) -> None:
        self.charge(self.service.meters.requests, table.size // EVENTS_PER_REQUEST)

    def charge_for_analysis(self, record: str | bytes = "") -> None:
        self.charge(self.service.meters.analyses, 1 + len(record) // _RECORD_BYTES_PER_ANALYSIS)


# It answers with a JSON value, a File, a Prepared, or None for "nothing has changed".
Handler = Callable[[Request], Coroutine[Any, Any, object]]


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler
    body: type | None = None  # of a public route, for its description
    takes_record: bool = False  # so its body may be that much larger
    is_slow: bool = False  # so it is abandoned if its client leaves
    # For a large upload: it may refuse before the body is read, and gives the limit on its bytes.
    admit: Callable[[Request], int] | None = None


class Routes(list[Route]):
    def add(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, **options))
            return handler

        return declare
