"""Commands before the first roll: joining, adding to the dice, and starting."""

from ludo.core.color import Color
from ludo.core.names import name_key
from ludo.core.opening import roll_opening
from ludo.core.records.proof import MOST_CONTRIBUTIONS, proven_die
from ludo.tables import waiting
from ludo.tables.apply import apply
from ludo.tables.checks import check_controls, check_player, check_waiting, optional_name
from ludo.tables.commands import Contribute, GetReady, Join, Start
from ludo.tables.context import Context
from ludo.tables.events import Contributed, Event, Joined, Readied, Started, Throw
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
    color = command.color or _seat_for(table, command.name)
    if color not in table.open_seats:
        raise RefusalError("seat_taken", color=color, choices=table.open_seats)
    event = Joined(
        at=context.now,
        color=color,
        name=optional_name(command.name) or table.seats[color].name,
        token_hash=command.by,
        contribution=_checked_contribution(table, command),
        retry=command.retry,
        fingerprint=command.fingerprint,
    )
    return and_start_if_ready(table, event, command.by)


def contribute(table: Table, command: Contribute, context: Context) -> list[Event]:
    check_player(table, command.by)
    if command.contribution in table.contributions:
        return []
    check_waiting(table)
    contribution = _checked_contribution(table, command)
    return [Contributed(at=context.now, token_hash=command.by, contribution=contribution)]


def get_ready(table: Table, command: GetReady, context: Context) -> list[Event]:
    check_player(table, command.by)
    check_waiting(table)
    if not table.awaits_readiness:
        raise RefusalError("not_a_rematch")
    colors, contribution = table.colors_of(command.by), _checked_contribution(table, command)
    readied = Readied(at=context.now, colors=colors, token_hash=command.by, contribution=contribution)
    is_known = all(color in table.ready and not table.seats[color].bot for color in colors)
    if is_known and contribution in (None, *table.contributions):
        return []
    return and_start_if_ready(table, readied, command.by)


def start(table: Table, command: Start, context: Context) -> list[Event]:
    # Programs are promised that the creator's start is final. The page has the host get ready like the rest.
    if table.awaits_readiness and not table.grant_of(command.by).is_host:
        return get_ready(table, GetReady(command.by, command.contribution), context)
    if table.is_rematch or waiting.for_lobby(table, context) == 0:
        check_player(table, command.by)
    else:
        check_controls(table, command.by, context)
    check_waiting(table)
    if table.open_seats:
        raise RefusalError("seats_empty", colors=table.open_seats)
    return [_started(table, command.by, _checked_contribution(table, command), context.now)]


def and_start_if_ready(table: Table, event: Event, by: str) -> list[Event]:
    """The event, and the start too if it settles the last seat that a rematch was waiting for."""
    after = apply(table, event)
    if after.awaits_readiness and after.ready and not (after.open_seats or after.unready):
        return [event, _started(after, by, None, event.at)]
    return [event]


def _seat_for(table: Table, name: str | None) -> Color:
    """The first that is open. In a club's game, one that is kept for another member comes last."""
    kept, wanted = table.club.members if table.club else {}, name_key(name or "")

    def fit(color: Color) -> int:
        return 1 if color not in kept else 0 if name_key(table.seats[color].name or "") == wanted else 2

    return min(table.open_seats, key=fit)


def _started(table: Table, by: str, contribution: str | None, now: float) -> Started:
    # The opening dice depend on this last contribution too.
    sealed = apply(table, Contributed(at=now, token_hash=by, contribution=contribution))
    return Started(at=now, token_hash=by, contribution=contribution, opening=_opening(sealed))


def _opening(table: Table) -> tuple[Throw, ...]:
    if table.continued:
        return ()
    secret, contributions = table.keys.secret, table.contributions
    rolls = roll_opening(tuple(table.seats), lambda index: proven_die(secret, contributions, index + 1))
    return tuple(Throw(*roll) for roll in rolls)


def _checked_contribution(table: Table, command: Join | Contribute | GetReady | Start) -> str | None:
    is_full = (
        len(table.contributions) >= MOST_CONTRIBUTIONS
        or table.contributors.count(command.by) >= _CONTRIBUTIONS_PER_TOKEN
    )
    if is_full and command.contribution not in (None, *table.contributions):
        raise RefusalError("contributions_full")
    return command.contribution
