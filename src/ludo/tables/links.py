"""Commands that give a new token a seat, or the host's rights."""

from ludo.core.color import Color
from ludo.tables.checks import check_host, checked_seat
from ludo.tables.commands import MakeLink
from ludo.tables.context import Context
from ludo.tables.events import Event, Linked
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table


def make(table: Table, command: MakeLink, context: Context) -> list[Event]:
    check_host(table, command.by)
    return [_seat_link(table, command.color, command.token_hash, context.now)]


def issue(table: Table, token_hash: str, color: Color | None, now: float) -> list[Event]:
    """For whoever has the database, and so needs no token: a seat's link, or with no colour the host's."""
    if color:
        return [_seat_link(table, color, token_hash, now)]
    colors = sorted({color for grant in table.grants.values() if grant.is_host for color in grant.colors})
    return [Linked(at=now, colors=tuple(colors), is_host=True, token_hash=token_hash)]


def _seat_link(table: Table, color: Color, token_hash: str, now: float) -> Linked:
    if checked_seat(table, color).kind != "human":
        raise RefusalError("nobody_to_link", color=color)
    return Linked(at=now, colors=(color,), is_host=False, token_hash=token_hash)
