"""Who is connected to a table, and who was. It is never stored."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ludo.core.color import Color
from ludo.tables.seats import Grant

Role = Color | Literal["host"]


class Shown(NamedTuple):
    """The last event that a page has finished showing, and when."""

    seq: int
    at: float


class Presence(NamedTuple):
    watched_from: float = 0  # nothing is known of the time before
    here: frozenset[Role] = frozenset()
    watchers: int = 0
    since: float | None = None  # from when some player has been connected, without a break
    left_at: Mapping[Role, float] = {}
    shown: Mapping[Color, Shown] = {}

    def recounted(self, connected: Sequence[Grant], now: float) -> "Presence":
        """`connected` has what each page's token holds."""
        colors = frozenset[Role](color for grant in connected for color in grant.colors)
        here = colors | frozenset[Role]("host" for grant in connected if grant.is_host)
        return self._replace(
            here=here,
            watchers=sum(not grant.colors for grant in connected),
            since=(self.since or now) if colors else None,
            left_at={**self.left_at, **dict.fromkeys(self.here - here, now)},
        )

    def having_shown(self, colors: Iterable[Color], shown: Shown) -> "Presence":
        return self.joined_with(Presence(self.watched_from, shown=dict.fromkeys(colors, shown)))

    def joined_with(self, other: "Presence") -> "Presence":
        """What two servers know between them."""
        left_at = sorted([*self.left_at.items(), *other.left_at.items()], key=lambda item: item[1])
        # A page that shows an event again, after a reload, gains no time by it.
        shown = sorted(
            [*self.shown.items(), *other.shown.items()], key=lambda item: (item[1].seq, -item[1].at)
        )
        return Presence(
            min(self.watched_from, other.watched_from),
            self.here | other.here,
            self.watchers + other.watchers,
            min((since for since in (self.since, other.since) if since is not None), default=None),
            dict(left_at),
            dict(shown),
        )
