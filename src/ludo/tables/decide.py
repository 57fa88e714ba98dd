"""The one door for commands: each gives the events that it leads to, or raises a LudoError."""

from typing import assert_never

from ludo.tables import commands, lobby, play, seating, series, timer
from ludo.tables.commands import Command
from ludo.tables.context import Context
from ludo.tables.events import Event
from ludo.tables.refusals import RefusalError
from ludo.tables.table import Table


def decide(table: Table, command: Command, context: Context) -> list[Event]:
    """An empty list means that there is nothing left to do, as for a request that is repeated."""
    events = _events_for(table, command, context)
    if events and context.policy.is_at_limit(table) and not isinstance(command, commands.End):
        raise RefusalError("event_limit", limit=context.policy.most_events)
    return events


def _events_for(table: Table, command: Command, context: Context) -> list[Event]:
    match command:
        case commands.Roll():
            return play.roll(table, command, context)
        case commands.Play():
            return play.move(table, command, context)
        case commands.BotActs():
            return play.bot_acts(table, command, context)
        case commands.BotFails():
            return seating.replace_failed_bot(table, command, context)
        case commands.Undo():
            return play.undo(table, command, context)
        case commands.Redo():
            return play.redo(table, command, context)
        case commands.End():
            return play.end(table, command, context)
        case commands.CheckTimer():
            return timer.check(table, context)
        case commands.Join():
            return lobby.join(table, command, context)
        case commands.Contribute():
            return lobby.contribute(table, command, context)
        case commands.GetReady():
            return lobby.get_ready(table, command, context)
        case commands.Start():
            return lobby.start(table, command, context)
        case commands.ChangeSeat():
            return seating.change_seat(table, command, context)
        case commands.Rename():
            return seating.rename(table, command, context)
        case commands.StandIn():
            return seating.stand_in(table, command, context)
        case commands.ChangeSettings():
            return seating.change_settings(table, command, context)
        case commands.MakeLink():
            return series.make(table, command, context)
        case commands.ClaimLink():
            return series.claim(table, command, context)
        case _:
            assert_never(command)
