"""How much one visitor may ask of the server."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import lru_cache

from ludo.core.errors import LudoError
from ludo.service.refusals import ServerRefusalError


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
    clubs_per_hour: int = 100
    club_changes_per_minute: int = 1_200
    members_per_club: int = 500
    games_per_club: int = 50_000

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


@lru_cache(maxsize=4096)
def visitor_of(address: str) -> str:
    """Whom an address counts against: an IPv6 household has a whole /64 to itself."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class Allowance:
    """A token bucket for each visitor: `count` at once, refilled over `seconds`."""

    def __init__(self, count: int, seconds: float, reason: str = "too_many_requests") -> None:
        self._seconds = seconds
        self._seconds_each = seconds / count
        self._reason = reason
        self._full_at: dict[str, float] = {}

    def spend(self, visitor: str, cost: int = 1) -> None:
        self._full_at[visitor] = self._full_at_after(visitor, cost)

    def check(self, visitor: str) -> None:
        """Refuse as `spend` would, but spend nothing."""
        self._full_at_after(visitor, 1)

    def _full_at_after(self, visitor: str, cost: int) -> float:
        now = time.monotonic()
        price = min(cost * self._seconds_each, self._seconds)
        owed = max(self._full_at.get(visitor, now) - now, 0) + price
        wait = math.ceil(round(owed - self._seconds, 6))
        if wait > 0:
            raise ServerRefusalError(self._reason, retry_after=wait, seconds=wait)
        return now + owed

    def forget_rested(self) -> None:
        now = time.monotonic()
        self._full_at = {visitor: at for visitor, at in self._full_at.items() if at > now}


class Meters:
    """What each visitor has used of the limits, in this process."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.requests = Allowance(limits.requests_per_minute, 60)
        self.games = Allowance(limits.games_per_hour, 3600, "too_many_games")
        self.analyses = Allowance(limits.analyses_per_minute, 60, "too_many_analyses")
        self.wrong_keys = Allowance(limits.wrong_keys_per_hour, 3600, "too_many_wrong_keys")
        self.clubs = Allowance(limits.clubs_per_hour, 3600, "too_many_clubs")
        self.club_changes = Allowance(limits.club_changes_per_minute, 60, "too_many_club_changes")
        self._sockets: Counter[str] = Counter()
        self.open_sockets = 0

    @contextmanager
    def socket(self, visitor: str) -> Iterator[None]:
        if self.open_sockets >= self._limits.sockets:
            raise ServerRefusalError("server_full", retry_after=30)
        if self._sockets[visitor] >= self._limits.sockets_per_address:
            raise ServerRefusalError("too_many_sockets", retry_after=30)
        self._sockets[visitor] += 1
        self.open_sockets += 1
        try:
            yield
        finally:
            self._sockets[visitor] -= 1
            self.open_sockets -= 1

    def forget_rested(self) -> None:
        for allowance in (
            self.requests,
            self.games,
            self.analyses,
            self.wrong_keys,
            self.clubs,
            self.club_changes,
        ):
            allowance.forget_rested()
        self._sockets = +self._sockets
