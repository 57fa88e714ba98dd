"""The checks that several commands share. Each returns, or refuses."""

from ludo.core.color import Color
from ludo.core.names import checked_name
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Seat
from ludo.tables.table import Table


def check_host(table: Table, token_hash: str) -> None:
    if not table.grant_of(token_hash).is_host:
        raise RefusalError("only_host")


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


def optional_name(name: str | None) -> str | None:
    return checked_name(name) if name and name.strip() else None
