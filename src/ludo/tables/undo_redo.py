"""Going back along the line of play, and forward again along what was undone."""

from collections.abc import Sequence
from dataclasses import replace

from ludo.core.game import record_of, replay
from ludo.core.records.record import Entry
from ludo.core.records.spans import up_to
from ludo.core.records.undoing import cut_at
from ludo.tables.table import Choice, Jump, Stop, Table

# A jump replays the game, so it adds to `size` in proportion.
_ENTRIES_REPLAYED_PER_EVENT = 20


def with_choice(table: Table) -> Table:
    """Note that a person is about to choose, so that undo can come back here."""
    if table.is_room or table.acting_bot is not None:
        return table
    awaits_move = table.started_game.die is not None
    return table._replace(last_choice=Choice(table.entries, awaits_move, table.last_choice))


def undone(table: Table) -> Table:
    assert table.last_choice is not None
    count, awaits_move, earlier = table.last_choice
    game = table.started_game
    line = table.undone_line or tuple(game.history)
    return _jumped(table, cut_at(line, count, awaits_move), is_redo=False)._replace(
        undos=table.undos + 1,
        last_choice=earlier,
        undone_line=line,
        next_stop=Stop(
            table.entries, game.die is not None, table.last_choice, table.own_rolls, table.next_stop
        ),
    )


def redone(table: Table) -> Table:
    """`undos` stays as it is: the player has still seen the dice to come."""
    assert table.next_stop is not None
    count, awaits_move, last_choice, own_rolls, further = table.next_stop
    table = _jumped(table, cut_at(table.undone_line, count, awaits_move), is_redo=True)
    return _heading_for(table._replace(last_choice=last_choice, own_rolls=own_rolls), further)


def played_on(table: Table) -> Table:
    """After a roll or a move, redo remains only while play repeats the undone line."""
    stop = table.next_stop
    if stop is None:
        return table
    game = table.started_game
    awaits_move = game.die is not None
    if game.history[-1] != cut_at(table.undone_line, table.entries, awaits_move)[-1]:
        return _heading_for(table, None)
    is_reached = (stop.entries, stop.awaits_move) == (table.entries, awaits_move)
    return _heading_for(table, stop.further if is_reached else stop)


def _heading_for(table: Table, stop: Stop | None) -> Table:
    return table._replace(next_stop=stop, undone_line=table.undone_line if stop else ())


def _jumped(table: Table, entries: tuple[Entry, ...], *, is_redo: bool) -> Table:
    before = record_of(table.started_game)
    after = replace(before, entries=entries)
    moves = abs(_moves_in(entries) - _moves_in(before.entries))
    return table._replace(
        game=replay(after),
        rolls=len(after.dice),
        own_rolls=up_to(table.own_rolls, len(after.dice)),
        entries=len(entries),
        size=table.size + len(entries) // _ENTRIES_REPLAYED_PER_EVENT,
        timed_out=None,
        last_jump=Jump(table.seq, is_redo, moves, abs(len(after.dice) - table.rolls)),
    )


def _moves_in(entries: Sequence[Entry]) -> int:
    return sum(entry.move is not None for entry in entries)
