"""How much one client may ask of the service, and the key that a host can ask of whoever creates a game."""

import hmac
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields

from ludo.core.errors import LudoError
from ludo.service import ids
from ludo.service.refusals import ServiceRefusalError
from ludo.service.scheduling import Clock

_NUDGE_SECONDS = 20
_SHORTEST_KEY, _LONGEST_KEY = 12, 200
_FIT_FOR_A_HEADER = re.compile(rf"[ -~]{{{_SHORTEST_KEY},{_LONGEST_KEY}}}")


@dataclass(frozen=True)
class Limits:
    """The defaults leave room for a whole school behind one address."""

    body_bytes: int = 16_384
    requests_per_minute: int = 20_000
    games_per_hour: int = 1_000
    wrong_keys_per_hour: int = 20
    rematches_per_game: int = 100
    analyses_per_minute: int = 1_200
    sockets_per_address: int = 2_500
    sockets: int = 10_000
    events_per_game: int = 50_000
    idle_seconds: int = 300
    away_seconds: int = 60
    stalled_seconds: int = 180
    bot_seconds: int = 10
    messages_per_minute: int = 12
    clubs_per_hour: int = 100
    club_changes_per_minute: int = 1_200
    members_per_club: int = 500
    games_per_club: int = 50_000
    club_import_bytes: int = 30_000_000

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Limits":
        """Read settings such as `sockets=500` over the defaults."""
        names = [field.name for field in fields(cls)]
        values = {}
        for setting in settings:
            name, _, value = (part.strip() for part in setting.partition("="))
            name = name.lower().replace("-", "_")
            if name not in names:
                raise LudoError(f"there is no limit named {name!r}; there are {', '.join(names)}")
            if not (value.isdecimal() and len(value) < 13 and int(value) > 0):
                raise LudoError(f"the limit {name} takes a whole number above 0, as in {name}=100")
            values[name] = int(value)
        return cls(**values)


class Allowance:
    """A token bucket for each client: `count` at once, refilled over `seconds`."""

    def __init__(self, count: int, seconds: float, clock: Clock, reason: str = "too_many_requests") -> None:
        self._clock = clock
        self._seconds = seconds
        self._seconds_each = seconds / count
        self._reason = reason
        self._full_at: dict[str, float] = {}

    def spend(self, client: str, cost: int = 1) -> None:
        self._full_at[client] = self._full_at_after(client, cost)

    def check(self, client: str) -> None:
        """Refuse as `spend` would, but spend nothing."""
        self._full_at_after(client, 1)

    def _full_at_after(self, client: str, cost: int) -> float:
        now = self._clock.monotonic()
        price = min(cost * self._seconds_each, self._seconds)
        owed = max(self._full_at.get(client, now) - now, 0) + price
        wait = math.ceil(round(owed - self._seconds, 6))
        if wait > 0:
            raise ServiceRefusalError(self._reason, retry_after=wait, seconds=wait)
        return now + owed

    def forget_rested(self) -> None:
        now = self._clock.monotonic()
        self._full_at = {client: at for client, at in self._full_at.items() if at > now}


class Meters:
    """What each client has used of the limits, in this process."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits = limits
        self.requests = Allowance(limits.requests_per_minute, 60, clock)
        self.games = Allowance(limits.games_per_hour, 3600, clock, "too_many_games")
        self.analyses = Allowance(limits.analyses_per_minute, 60, clock, "too_many_analyses")
        self.wrong_keys = Allowance(limits.wrong_keys_per_hour, 3600, clock, "too_many_wrong_keys")
        self.clubs = Allowance(limits.clubs_per_hour, 3600, clock, "too_many_clubs")
        self.club_changes = Allowance(limits.club_changes_per_minute, 60, clock, "too_many_club_changes")
        self.messages = Allowance(limits.messages_per_minute, 60, clock, "too_many_messages")
        self.nudges = Allowance(1, _NUDGE_SECONDS, clock, "too_many_nudges")
        self._sockets: Counter[str] = Counter()
        self.open_sockets = 0

    @contextmanager
    def socket(self, client: str) -> Iterator[None]:
        if self.open_sockets >= self._limits.sockets:
            raise ServiceRefusalError("server_full", retry_after=30)
        if self._sockets[client] >= self._limits.sockets_per_address:
            raise ServiceRefusalError("too_many_sockets", retry_after=30)
        self._sockets[client] += 1
        self.open_sockets += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            self.open_sockets -= 1

    def forget_rested(self) -> None:
        for allowance in (
            self.requests,
            self.games,
            self.analyses,
            self.wrong_keys,
            self.clubs,
            self.club_changes,
            self.messages,
            self.nudges,
        ):
            allowance.forget_rested()
        self._sockets = +self._sockets


class CreateKey:
    def __init__(self, text: str, source: str) -> None:
        text = text.strip()
        if not _FIT_FOR_A_HEADER.fullmatch(text):
            raise LudoError(
                f"the key in {source} must be one line of {_SHORTEST_KEY} to {_LONGEST_KEY} ASCII characters"
            )
        self._digest = ids.digest(text)

    def check(self, offered: str | None, client: str, wrong_keys: Allowance) -> None:
        if not offered:
            raise ServiceRefusalError("create_key_missing")
        # Before comparing: if the right key still passed, a refusal would answer each further guess.
        wrong_keys.check(client)
        if not hmac.compare_digest(ids.digest(offered), self._digest):
            wrong_keys.spend(client)
            raise ServiceRefusalError("create_key_wrong")
