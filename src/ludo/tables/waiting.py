"""How long the others wait for someone before they may go on without them.

Each function gives the seconds that are left: 0 once the wait is over, and None while nobody is waited for.
"""

from ludo.tables.context import Context
from ludo.tables.presence import Role
from ludo.tables.table import Table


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
    """Until the host's controls pass to the players. Not once it is over: its links reach the rematch.

    Nor at a tournament's table, whose host is seldom there, and whose players are rivals for its points.
    """
    if table.status == "over" or table.is_drawn or "host" in context.presence.here:
        return None
    active_at = max((table.active_at.get(color, 0) for color in table.host_colors), default=0)
    return _after_last_seen("host", max(active_at, table.created_at), context)


def for_lobby(table: Table, context: Context) -> float | None:
    """Until any player may start a lobby in which nothing happens, with bots in the seats that hold it up."""
    if table.status != "waiting":
        return None
    return _until(table.joined_at + context.policy.stalled_seconds, context)


def _after_last_seen(role: Role, active_at: float, context: Context) -> float:
    """A program that plays with no socket is never connected, so its moves count as being here."""
    presence = context.presence
    last_seen = max(presence.left_at.get(role, presence.watched_from), active_at)
    return _until(last_seen + context.policy.away_seconds, context)


def _until(moment: float, context: Context) -> float:
    return max(moment - context.now, 0)
