"""Commands that change a seat or the room's settings."""

from ludo.core.bot_names import checked_bot
from ludo.core.color import seat_players
from ludo.core.rules import check_player_count
from ludo.tables.checks import check_host, check_unfinished, check_waiting, checked_seat
from ludo.tables.commands import ChangeSeat, ChangeSettings
from ludo.tables.context import Context
from ludo.tables.events import Event, SeatChanged, SettingsChanged
from ludo.tables.refusals import RefusalError
from ludo.tables.seats import Seat
from ludo.tables.table import STAND_IN, Table


def change_seat(table: Table, command: ChangeSeat, context: Context) -> list[Event]:
    # A player who comes back need not wait for a host who has left.
    if not (command.action == "human" and command.color in table.colors_of(command.by)):
        check_host(table, command.by)
    check_unfinished(table)
    seat = checked_seat(table, command.color)
    changed = _changed(table, seat, command, context)
    return [] if changed == seat else [SeatChanged(at=context.now, color=command.color, seat=changed)]


def change_settings(table: Table, command: ChangeSettings, context: Context) -> list[Event]:
    check_host(table, command.by)
    turn_seconds = table.turn_seconds if command.turn_seconds == "unchanged" else command.turn_seconds
    coach = command.coach if table.is_room and command.coach is not None else table.coach
    if (turn_seconds, coach) == (table.turn_seconds, table.coach):
        return []
    return [SettingsChanged(at=context.now, turn_seconds=turn_seconds, coach=coach)]


def _changed(table: Table, seat: Seat, command: ChangeSeat, context: Context) -> Seat | None:
    match command.action:
        case "bot":
            bot = checked_bot(command.bot or STAND_IN, context.policy.bots)
            return seat._replace(bot=bot) if seat.kind == "human" else Seat("bot", bot=bot)
        case "human":
            return Seat("human", seat.name)
        case "open":
            check_waiting(table)
            if not table.is_room:
                raise RefusalError("not_a_room")
            return Seat("open")
        case "remove":
            check_waiting(table)
            if table.continued:
                raise RefusalError("players_are_fixed")
            check_player_count(table.rules, seat_players(set(table.seats) - {command.color}))
            return None
