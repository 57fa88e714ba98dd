"""`decide` turns a command into events, or raises a LudoError. The commands of a game in play follow it."""

from typing import assert_never

from ludo.core.engine.dice import checked_die
from ludo.core.records.proof import proven_die
from ludo.tables import commands, lobby, views, waiting
from ludo.tables.commands import BotActs, Command, End, Play, Redo, Roll, Undo
from ludo.tables.events import Ended, Event, Moved, Redone, Rolled, Undone
from ludo.tables.refusals import RefusalError, check_controls, check_host, check_player
from ludo.tables.series import claim_link, make_link
from ludo.tables.table import Table
from ludo.tables.waiting import Context


def decide(table: Table, command: Command, context: Context) -> list[Event]:
    """An empty list means that there is nothing left to do, as for a request that is repeated."""
    events = _events_for(table, command, context)
    if events and context.policy.is_at_limit(table) and not isinstance(command, commands.End):
        raise RefusalError("event_limit", limit=context.policy.most_events)
    return events


def _events_for(table: Table, command: Command, context: Context) -> list[Event]:
    match command:
        case commands.Roll():
            return roll(table, command, context)
        case commands.Play():
            return move(table, command, context)
        case commands.BotActs():
            return bot_acts(table, command, context)
        case commands.BotFails():
            return lobby.replace_failed_bot(table, command, context)
        case commands.Undo():
            return undo(table, command, context)
        case commands.Redo():
            return redo(table, command, context)
        case commands.End():
            return end(table, command, context)
        case commands.CheckTimer():
            return waiting.check_timer(table, context)
        case commands.Join():
            return lobby.join(table, command, context)
        case commands.Contribute():
            return lobby.contribute(table, command, context)
        case commands.GetReady():
            return lobby.get_ready(table, command, context)
        case commands.Start():
            return lobby.start(table, command, context)
        case commands.ChangeSeat():
            return lobby.change_seat(table, command, context)
        case commands.Rename():
            return lobby.rename(table, command, context)
        case commands.StandIn():
            return lobby.stand_in(table, command, context)
        case commands.ChangeSettings():
            return lobby.change_settings(table, command, context)
        case commands.MakeLink():
            return make_link(table, command, context)
        case commands.ClaimLink():
            return claim_link(table, command, context)
        case _:
            assert_never(command)


def roll(table: Table, command: Roll, context: Context) -> list[Event]:
    _check_turn(table, command)
    game = table.started_game
    if game.die is not None:
        moves = [str(move) for move in game.legal_moves]
        raise RefusalError("move_is_due", color=game.turn, die=game.die, choices=moves)
    if not table.own_dice:
        if command.die is not None:
            raise RefusalError("server_rolls")
        return [_fair_roll(table, context)]
    if command.die is None:
        raise RefusalError("throw_is_missing")
    return [Rolled(at=context.now, color=game.turn, die=checked_die(command.die))]


def move(table: Table, command: Play, context: Context) -> list[Event]:
    _check_turn(table, command)
    return [_legal_move(table, command.move, context)]


def bot_acts(table: Table, command: BotActs, context: Context) -> list[Event]:
    if command.seq != table.seq or table.acting_bot is None:
        return []
    return [_legal_move(table, command.move, context) if command.move else _fair_roll(table, context)]


def undo(table: Table, command: Undo, context: Context) -> list[Event]:
    _check_may_jump(table, command)
    if not table.can_undo:
        raise RefusalError("nothing_to_undo")
    return [Undone(at=context.now)]


def redo(table: Table, command: Redo, context: Context) -> list[Event]:
    _check_may_jump(table, command)
    if not table.can_redo:
        raise RefusalError("nothing_to_redo")
    return [Redone(at=context.now)]


def end(table: Table, command: End, context: Context) -> list[Event]:
    # At the limit of events nothing else can be done, so nobody has to wait for the host.
    if table.status == "over" or context.policy.is_at_limit(table):
        check_player(table, command.by)
    elif table.is_drawn and not table.grant_of(command.by).is_host:
        raise RefusalError("only_organiser_ends")  # it is scored as it stands, which would tempt the leader
    else:
        check_controls(table, command.by, context)
    grant = table.grant_of(command.by)
    return (
        []
        if table.status == "over"
        else [Ended(at=context.now, color=None if grant.is_host else grant.colors[0])]
    )


def _fair_roll(table: Table, context: Context) -> Rolled:
    """The die follows from the roll's place in the line of play, so undoing changes no die."""
    die = proven_die(table.keys.secret, table.contributions, table.rolls + 1)
    return Rolled(at=context.now, color=table.started_game.turn, die=die)


def _legal_move(table: Table, text: str, context: Context) -> Moved:
    game = table.started_game
    return Moved(at=context.now, color=game.turn, move=str(game.copy().play(text)))


def _check_seq(table: Table, seq: int) -> None:
    if seq != table.seq:
        raise RefusalError("stale", state=views.state(table))


def _check_playing(table: Table) -> None:
    if table.status != "playing":
        reason = "game_over" if table.status == "over" else "not_started"
        raise RefusalError(reason, state=views.state(table))


def _check_may_jump(table: Table, command: Undo | Redo) -> None:
    _check_seq(table, command.seq)
    if table.is_room:
        raise RefusalError("no_undo_in_rooms")
    check_host(table, command.by)
    _check_playing(table)


def _check_turn(table: Table, command: Roll | Play) -> None:
    _check_seq(table, command.seq)
    _check_playing(table)
    turn = table.started_game.turn
    if turn not in table.colors_of(command.by):
        raise RefusalError("not_your_turn", color=turn)
    if table.acting_bot is not None:
        raise RefusalError("bot_is_playing", color=turn)
