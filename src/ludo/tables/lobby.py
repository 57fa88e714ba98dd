"""Commands before the first roll: joining, adding to the dice, and starting."""

from ludo.core.opening import roll_opening
from ludo.core.records.proof import MOST_CONTRIBUTIONS, proven_die
from ludo.tables.apply import apply
from ludo.tables.checks import check_host, check_waiting, optional_name
from ludo.tables.commands import Contribute, Join, Start
from ludo.tables.context import Context
from ludo.tables.events import Contributed, Event, Joined, Started, Throw
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Joining
from ludo.tables.table import Table

# One for each device that shares a token, and too few to crowd out the other players'.
_CONTRIBUTIONS_PER_TOKEN = 8


def join(table: Table, command: Join, context: Context) -> list[Event]:
    earlier = table.joins.get(command.retry) if command.retry else None
    if earlier is not None and earlier.color in table.colors_of(earlier.token_hash):
        if earlier != Joining(earlier.color, command.by, command.fingerprint):
            raise RefusalError("key_reused")
        return []
    check_waiting(table)
    if not table.open_seats:
        raise RefusalError("room_full")
    color = command.color or table.open_seats[0]
    if color not in table.open_seats:
        raise RefusalError("seat_taken", color=color, choices=table.open_seats)
    return [
        Joined(
            at=context.now,
            color=color,
            name=optional_name(command.name) or table.seats[color].name,
            token_hash=command.by,
            contribution=_checked_contribution(table, command),
            retry=command.retry,
            fingerprint=command.fingerprint,
        )
    ]


def contribute(table: Table, command: Contribute, context: Context) -> list[Event]:
    if not table.grant_of(command.by).takes_part:
        raise RefusalError("only_players_contribute")
    if command.contribution in table.contributions:
        return []
    check_waiting(table)
    contribution = _checked_contribution(table, command)
    return [Contributed(at=context.now, token_hash=command.by, contribution=contribution)]


def start(table: Table, command: Start, context: Context) -> list[Event]:
    # Whoever asked for a rematch may start it, since the host may have gone home.
    if not (table.is_rematch and table.colors_of(command.by)):
        check_host(table, command.by)
    check_waiting(table)
    if table.open_seats:
        raise RefusalError("seats_empty", colors=table.open_seats)
    contribution = _checked_contribution(table, command)
    # The opening dice depend on this last contribution too.
    sealed = apply(table, Contributed(at=context.now, token_hash=command.by, contribution=contribution))
    return [
        Started(at=context.now, token_hash=command.by, contribution=contribution, opening=_opening(sealed))
    ]


def _opening(table: Table) -> tuple[Throw, ...]:
    if table.continued:
        return ()
    secret, contributions = table.keys.secret, table.contributions
    rolls = roll_opening(tuple(table.seats), lambda index: proven_die(secret, contributions, index + 1))
    return tuple(Throw(*roll) for roll in rolls)


def _checked_contribution(table: Table, command: Join | Contribute | Start) -> str | None:
    is_full = (
        len(table.contributions) >= MOST_CONTRIBUTIONS
        or table.contributors.count(command.by) >= _CONTRIBUTIONS_PER_TOKEN
    )
    if is_full and command.contribution not in (None, *table.contributions):
        raise RefusalError("contributions_full")
    return command.contribution
