"""`decide` turns a command into events, or raises a LudoError. The commands of a game in play follow it."""

from typing import assert_never

from ludo.core.engine.dice import checked_die
from ludo.core.game import state_of, switches_in
from ludo.core.hands import dice_thrown
from ludo.tables import commands, links, lobby, seats, views, waiting
from ludo.tables.commands import BotActs, Command, End, Play, Redo, Resign, Roll, Undo
from ludo.tables.events import Decision, Ended, EndOffered, Event, Moved, Redone, Resigned, Rolled, Undone
from ludo.tables.refusals import RefusalError, check_controls, check_host, check_no_stakes, check_player
from ludo.tables.table import Table
from ludo.tables.waiting import Context


def decide(table: Table, command: Command, context: Context) -> Decision:
    """An empty one means that there is nothing left to do, as for a request that is repeated."""
    decided = _decided(table, command, context)
    decision = decided if isinstance(decided, Decision) else Decision(decided)
    is_ending = isinstance(command, Resign) or (isinstance(command, End) and command.agrees)
    if decision.events and context.policy.is_at_limit(table) and not is_ending:
        raise RefusalError("event_limit", limit=context.policy.most_events)
    return decision


def _decided(table: Table, command: Command, context: Context) -> Decision | list[Event]:
    match command:
        case commands.Roll():
            return roll(table, command, context)
        case commands.Play():
            return move(table, command, context)
        case commands.BotActs():
            return bot_acts(table, command, context)
        case commands.BotFails():
            return seats.replace_failed_bot(table, command, context)
        case commands.Undo():
            return undo(table, command, context)
        case commands.Redo():
            return redo(table, command, context)
        case commands.Resign():
            return resign(table, command, context)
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
            return seats.change_seat(table, command, context)
        case commands.Rename():
            return seats.rename(table, command, context)
        case commands.StandIn():
            return seats.stand_in(table, command, context)
        case commands.ChangeSettings():
            return seats.change_settings(table, command, context)
        case commands.MakeLink():
            return links.make_link(table, command, context)
        case commands.ClaimLink():
            return links.claim_link(table, command, context)
        case commands.AskBackIn():
            return links.ask_back_in(table, command, context)
        case commands.AnswerRequest():
            return links.answer_request(table, command, context)
        case _:
            assert_never(command)


def roll(table: Table, command: Roll, context: Context) -> list[Event]:
    _check_turn(table, command, context)
    game = table.started_game
    if game.die is not None:
        moves = [str(move) for move in game.legal_moves]
        raise RefusalError("move_is_due", color=game.turn, die=game.die, choices=moves)
    if not table.own_dice:
        if command.die is not None:
            raise RefusalError("server_rolls")
        return _fair_throw(table, context)
    if command.die is None:
        raise RefusalError("throw_is_missing")
    return [Rolled(at=context.now, color=game.turn, die=checked_die(command.die))]


def move(table: Table, command: Play, context: Context) -> list[Event]:
    _check_turn(table, command, context)
    return [_legal_move(table, command.move, context)]


def bot_acts(table: Table, command: BotActs, context: Context) -> list[Event]:
    if command.seq != table.seq or table.acting_bot is None:
        return []
    return [_legal_move(table, command.move, context)] if command.move else _fair_throw(table, context)


def undo(table: Table, command: Undo, context: Context) -> list[Event]:
    _check_may_jump(table, command, context)
    if not table.can_undo:
        raise RefusalError("nothing_to_undo")
    return [Undone(at=context.now)]


def redo(table: Table, command: Redo, context: Context) -> list[Event]:
    _check_may_jump(table, command, context)
    if not table.can_redo:
        raise RefusalError("nothing_to_redo")
    return [Redone(at=context.now)]


def resign(table: Table, command: Resign, context: Context) -> list[Event]:
    _check_seq(table, command.seq)
    _check_playing(table)
    game, own = table.started_game, context.rights(table, command.by).colors
    if not own:
        raise RefusalError("only_players")
    if command.color not in (None, *own):
        raise RefusalError("not_your_seat", color=command.color)
    racing = [color for color in own if color not in (*game.resigned, *game.places)]
    if command.color is None and len(racing) > 1:
        raise RefusalError("which_seat_resigns", choices=racing)
    color = command.color or (racing or own)[0]
    game.copy().resign(color)
    return [Resigned(at=context.now, color=color)]


def end(table: Table, command: End, context: Context) -> list[Event]:
    check_player(table, command.by, context)
    rights = context.rights(table, command.by)
    if table.status == "over":
        return []
    if not command.agrees:
        return [EndOffered(at=context.now, colors=())] if table.would_end else []
    if not rights.is_organiser and context.access.members_at(table):
        if table.is_drawn:  # it is scored as it stands, which would tempt the leader
            raise RefusalError("only_organiser_ends")
        if table.game is not None:
            return _agree_to_end(table, rights.in_club, context)
    # At the limit of events nothing else can be done, so nobody has to wait for the host.
    if not context.policy.is_at_limit(table):
        check_controls(table, command.by, context)
    return [Ended(at=context.now, color=None if rights.is_host else rights.colors[0])]


def _agree_to_end(table: Table, member: str | None, context: Context) -> list[Event]:
    members = context.access.voters(table)
    if member not in members.values():
        raise RefusalError("cannot_end_alone")
    agreed = tuple(color for color, each in members.items() if each == member or color in table.would_end)
    if len(agreed) == len(members):
        return [Ended(at=context.now, by_all=True)]
    return [] if agreed == table.would_end else [EndOffered(at=context.now, colors=agreed)]


def check_may_delete(table: Table, by: str, context: Context) -> None:
    check_host(table, by, context)
    check_no_stakes(table, by, context)


def _fair_throw(table: Table, context: Context) -> list[Event]:
    """One die, or two at once. Each follows from its place in the line of play, so undoing changes no die."""
    game = table.started_game
    count = dice_thrown(state_of(game), switches_in(game))
    dice = (table.die(table.rolls + 1 + n) for n in range(count))
    return [Rolled(at=context.now, color=game.turn, die=die) for die in dice]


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


def _check_may_jump(table: Table, command: Undo | Redo, context: Context) -> None:
    _check_seq(table, command.seq)
    if table.is_room:
        raise RefusalError("no_undo_in_rooms")
    check_host(table, command.by, context)
    _check_playing(table)


def _check_turn(table: Table, command: Roll | Play, context: Context) -> None:
    _check_seq(table, command.seq)
    _check_playing(table)
    turn = table.started_game.turn
    if turn not in context.rights(table, command.by).colors:
        raise RefusalError("not_your_turn", color=turn)
    if table.bot_in_turn is not None:
        raise RefusalError("bot_is_playing", color=turn)
