"""Who is at a table, and how long the others wait for them. Presence is never stored.

Each wait is in seconds: 0 once it is over, and None while nobody is waited for.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ludo.core.color import Color
from ludo.tables.events import Event, TimedOut, Unreadied
from ludo.tables.people import Access, Rights
from ludo.tables.table import Table

Role = Color | Literal["host"]

# Long enough for a page to reload.
_READY_GRACE_SECONDS = 3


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

    def recounted(self, connected: Sequence[Rights], now: float) -> "Presence":
        """`connected` has each page's rights."""
        colors = frozenset[Role](color for each in connected for color in each.colors)
        here = colors | frozenset[Role]("host" for each in connected if each.is_host)
        return self._replace(
            here=here,
            watchers=sum(not each.colors for each in connected),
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


class Policy(NamedTuple):
    """What whoever runs the tables allows at each."""

    bots: tuple[str, ...]  # by name: no request can name code to load
    most_events: int
    away_seconds: float  # the wait for someone who is not connected: long enough to answer a message
    stalled_seconds: float  # the wait for someone who is, and does nothing

    def is_at_limit(self, table: Table) -> bool:
        """Such a game stands still, bots and timer too, and can only be ended."""
        return table.size >= self.most_events


class Context(NamedTuple):
    now: float  # Unix seconds
    policy: Policy
    presence: Presence = Presence()
    access: Access = Access()

    def rights(self, table: Table, by: str | None) -> Rights:
        return self.access.rights(table, by)


def for_player(table: Table, context: Context) -> float | None:
    """Until a bot may be seated for the player to act, who is away or does nothing."""
    if not table.awaits_human:
        return None
    color = table.started_game.turn
    idle = _until(table.shown_at + context.policy.stalled_seconds, context)
    if color in context.presence.here:
        return idle
    return min(idle, _after_last_seen(color, table.active_at.get(color, 0), context))


def for_host(table: Table, context: Context) -> float | None:
    """Until the host's controls pass to the players. Not once it is over.

    Nor at a tournament's table, whose host is seldom there, and whose players are rivals for its points.
    """
    if table.status == "over" or table.is_drawn or "host" in context.presence.here:
        return None
    active_at = max((table.active_at.get(color, 0) for color in context.access.host_colors(table)), default=0)
    return _after_last_seen("host", max(active_at, table.created_at), context)


def for_lobby(table: Table, context: Context) -> float | None:
    """Until any player may start a lobby in which nothing happens, with bots in the seats that hold it up."""
    if table.status != "waiting":
        return None
    return _until(table.joined_at + context.policy.stalled_seconds, context)


def for_readiness(table: Table, context: Context) -> dict[Color, float]:
    """Until each player who has gone stops being ready."""
    left_at = context.presence.left_at
    gone = [color for color in table.ready_while_here if _has_left(table, color, context.presence)]
    return {c: _until(left_at[c] + _READY_GRACE_SECONDS, context) for c in gone if table.status == "waiting"}


def is_away(table: Table, role: Role | None, context: Context) -> bool:
    """Someone whose page was never seen to close may be a program, and so is given the usual time."""
    if role is None or _has_left(table, role, context.presence):
        return True
    active_at = 0 if role == "host" else table.active_at.get(role, table.created_at)
    return role not in context.presence.here and _until(active_at + context.policy.away_seconds, context) == 0


def _has_left(table: Table, role: Role, presence: Presence) -> bool:
    active_at = 0 if role == "host" else table.active_at.get(role, 0)
    return role not in presence.here and presence.left_at.get(role, -1) >= active_at


def _after_last_seen(role: Role, active_at: float, context: Context) -> float:
    """A program that plays with no socket is never connected, so its moves count as being here."""
    presence = context.presence
    last_seen = max(presence.left_at.get(role, presence.watched_from), active_at)
    return _until(last_seen + context.policy.away_seconds, context)


def _until(moment: float, context: Context) -> float:
    return max(moment - context.now, 0)


def time_left(table: Table, context: Context) -> float | None:
    """Seconds until a bot steps in. The timer stands while no player is connected, then starts anew."""
    since = context.presence.since
    if table.turn_seconds is None or not table.awaits_human or since is None:
        return None
    if context.policy.is_at_limit(table):
        return None
    start = max(_turn_seen_at(table, context.presence), since)
    return round(max(start + table.turn_seconds - context.now, 0), 2)


def next_check(table: Table, context: Context) -> float | None:
    """Until `check_timer` has something to do."""
    return min(for_readiness(table, context).values(), default=time_left(table, context))


def check_timer(table: Table, context: Context) -> list[Event]:
    if gone := sorted(color for color, wait in for_readiness(table, context).items() if wait == 0):
        return [Unreadied(at=context.now, colors=tuple(gone))]
    is_up = time_left(table, context) == 0
    return [TimedOut(at=context.now, color=table.started_game.turn)] if is_up else []


def _turn_seen_at(table: Table, presence: Presence) -> float:
    """When the player's page said that it had caught up; for a player who is away, when any page did."""
    turn = table.started_game.turn
    reports = [
        shown.at
        for color, shown in presence.shown.items()
        if shown.seq >= table.shown_seq and (color == turn or turn not in presence.here)
    ]
    return min([table.shown_at, *reports])
