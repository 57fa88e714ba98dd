"""The checks that several commands share. Each returns, or refuses."""

from ludo.core.color import Color
from ludo.core.names import checked_name
from ludo.tables import waiting
from ludo.tables.context import Context
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Seat
from ludo.tables.table import Table


def check_host(table: Table, token_hash: str) -> None:
    if not table.grant_of(token_hash).is_host:
        raise RefusalError("only_host")


def has_controls(table: Table, token_hash: str, context: Context) -> bool:
    """The host has them, and while the host is away so has each player: no one of them can be relied on."""
    grant = table.grant_of(token_hash)
    return grant.is_host or (bool(grant.colors) and waiting.for_host(table, context) == 0)


def check_controls(table: Table, token_hash: str, context: Context) -> None:
    if not has_controls(table, token_hash, context):
        raise RefusalError("only_host")


def check_player(table: Table, token_hash: str) -> None:
    if not table.grant_of(token_hash).takes_part:
        raise RefusalError("only_players")


def check_unfinished(table: Table) -> None:
    if table.status == "over":
        raise RefusalError("game_over")


def check_waiting(table: Table) -> None:
    check_unfinished(table)
    if table.status != "waiting":
        raise RefusalError("already_started")


def checked_seat(table: Table, color: Color) -> Seat:
    if color not in table.seats:
        raise RefusalError("no_such_seat", color=color)
    return table.seats[color]


def check_seat_is_as_seen(table: Table, color: Color, seen: int | None) -> None:
    if seen is not None and table.seat_seqs.get(color, 0) > seen:
        raise RefusalError("seat_has_changed", color=color)


def optional_name(name: str | None) -> str | None:
    return checked_name(name) if name and name.strip() else None
