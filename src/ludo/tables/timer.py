"""The turn timer."""

from ludo.tables.context import Context
from ludo.tables.events import Event, TimedOut
from ludo.tables.presence import Presence
from ludo.tables.table import Table


def time_left(table: Table, context: Context) -> float | None:
    """Seconds until a bot steps in. The timer stands while no player is connected, then starts anew."""
    since = context.presence.since
    if table.turn_seconds is None or not table.awaits_human or since is None:
        return None
    if context.policy.is_at_limit(table):
        return None
    start = max(_turn_seen_at(table, context.presence), since)
    return round(max(start + table.turn_seconds - context.now, 0), 2)


def check(table: Table, context: Context) -> list[Event]:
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
