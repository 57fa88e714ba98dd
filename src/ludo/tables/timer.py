"""The turn timer."""

from ludo.tables.context import Context
from ludo.tables.events import Event, TimedOut
from ludo.tables.table import Table


def time_left(table: Table, context: Context) -> float | None:
    """Seconds until a bot steps in. The timer stands while no player is connected, then starts anew."""
    since = context.presence.since
    if table.turn_seconds is None or not table.awaits_human or since is None:
        return None
    return round(max(max(table.shown_at, since) + table.turn_seconds - context.now, 0), 2)


def check(table: Table, context: Context) -> list[Event]:
    is_up = time_left(table, context) == 0
    return [TimedOut(at=context.now, color=table.started_game.turn)] if is_up else []
