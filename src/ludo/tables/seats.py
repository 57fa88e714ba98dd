"""Changing a table once it is set: its seats, their names, stand-ins and its settings."""

from ludo.core.color import seat_players
from ludo.core.names import checked_bot
from ludo.core.rules import check_players
from ludo.tables import waiting
from ludo.tables.commands import (
    UNCHANGED,
    BotFails,
    ChangeSeat,
    ChangeSettings,
    Rename,
    StandIn,
)
from ludo.tables.events import (
    Event,
    Renamed,
    SeatChanged,
    SettingsChanged,
)
from ludo.tables.lobby import and_start_if_ready
from ludo.tables.refusals import (
    RefusalError,
    check_controls,
    check_no_stakes,
    check_player,
    check_seat_is_as_seen,
    check_unfinished,
    check_waiting,
    checked_seat,
    optional_name,
)
from ludo.tables.table import STAND_IN, Seat, Table
from ludo.tables.waiting import Context


def change_seat(table: Table, command: ChangeSeat, context: Context) -> list[Event]:
    if not _is_for_any_player(table, command, context):
        check_controls(table, command.by, context)
    check_unfinished(table)
    seat = checked_seat(table, command.color)
    changed = _changed(table, seat, command, context)
    if changed == seat and not (seat.kind == "open" and command.color in context.access.members_at(table)):
        return []
    if seat.kind == "bot" and context.access.has_stakes(table):
        raise RefusalError("game_has_stakes")  # a rating depends on whom it was won against
    if command.action != "human" and command.color not in context.rights(table, command.by).colors:
        check_no_stakes(table, command.by, context)
    check_seat_is_as_seen(table, command.color, command.seen)
    event = SeatChanged(at=context.now, color=command.color, seat=changed)
    return and_start_if_ready(table, event, command.by)


def rename(table: Table, command: Rename, context: Context) -> list[Event]:
    if command.color not in context.rights(table, command.by).colors:
        raise RefusalError("not_your_seat", color=command.color)
    check_unfinished(table)
    name = optional_name(command.name)
    if name == table.seats[command.color].name:
        return []
    return [Renamed(at=context.now, color=command.color, name=name)]


def stand_in(table: Table, command: StandIn, context: Context) -> list[Event]:
    check_player(table, command.by, context)
    check_unfinished(table)
    seat = checked_seat(table, command.color)
    if seat.bot:
        return []
    if waiting.for_player(table, context) != 0 or table.started_game.turn != command.color:
        raise RefusalError("not_holding_up", color=command.color)
    return [SeatChanged(at=context.now, color=command.color, seat=seat._replace(bot=STAND_IN))]


def replace_failed_bot(table: Table, command: BotFails, context: Context) -> list[Event]:
    if command.seq != table.seq or table.acting_bot in (None, STAND_IN):
        return []
    color = table.started_game.turn
    return [SeatChanged(at=context.now, color=color, seat=table.seats[color]._replace(bot=STAND_IN))]


def change_settings(table: Table, command: ChangeSettings, context: Context) -> list[Event]:
    check_controls(table, command.by, context)
    turn_seconds = table.turn_seconds if command.turn_seconds == UNCHANGED else command.turn_seconds
    coach = command.coach if table.is_room and command.coach is not None else table.coach
    if (turn_seconds, coach) == (table.turn_seconds, table.coach):
        return []
    if turn_seconds != table.turn_seconds:  # a short timer would have a bot play for a rival
        check_no_stakes(table, command.by, context)
    return [SettingsChanged(at=context.now, turn_seconds=turn_seconds, coach=coach)]


def _is_for_any_player(table: Table, command: ChangeSeat, context: Context) -> bool:
    """Whether a player may make this change without the host's controls."""
    color, own = command.color, context.rights(table, command.by).colors
    if command.action == "human" or (command.action == "open" and color in own):
        return color in own
    if not own or table.status != "waiting" or color in table.ready:
        return False
    if table.awaits_readiness and color not in context.presence.here:
        return True
    # A bot costs nobody their place: a latecomer can still be given the seat.
    holds_up = color in table.open_seats or color in table.unready
    return command.action == "bot" and holds_up and waiting.for_lobby(table, context) == 0


def _changed(table: Table, seat: Seat, command: ChangeSeat, context: Context) -> Seat | None:
    if table.is_drawn and command.action in ("open", "remove"):
        raise RefusalError("seats_are_drawn")
    match command.action:
        case "bot":
            bot = checked_bot(command.bot or STAND_IN, context.policy.bots)
            if seat.kind != "human":
                return Seat("bot", bot=bot)
            if bot != STAND_IN:  # or whoever hands seats over would choose who wins
                raise RefusalError("stand_in_is_fixed")
            return seat._replace(bot=bot)
        case "human":
            if seat.kind != "human":
                raise RefusalError("nobody_to_link", color=command.color)
            return seat._replace(bot=None)
        case "open":
            check_waiting(table)
            if not table.is_room:
                raise RefusalError("not_a_room")
            return Seat("open")
        case "remove":
            check_waiting(table)
            if table.continued:
                raise RefusalError("players_are_fixed")
            check_players(table.rules, seat_players(set(table.seats) - {command.color}))
            return None
