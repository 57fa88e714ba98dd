"""What each event does to a table. Nothing is judged here: `decide` says which events may happen."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, assert_never

from ludo.core.color import Color
from ludo.core.game import Game, replay
from ludo.core.opening import OpeningRoll
from ludo.core.records.proof import hash_of
from ludo.core.records.reading import read_record
from ludo.core.records.record import Record
from ludo.core.records.spans import with_roll
from ludo.core.rules import Rules
from ludo.tables import apply_seats, events, undo_redo
from ludo.tables.events import Event
from ludo.tables.score import Score
from ludo.tables.seats import clockwise
from ludo.tables.table import Keys, Table

# How long the page takes to show things at its slowest speed, which the turn timer allows
# for unless the page says sooner that it has caught up.
_OPENING_SECONDS = 4.0
_ROLL_SECONDS = 1.0
_HOP_SECONDS = 0.25
_MOST_SECONDS_BEHIND = 30.0


class Step(NamedTuple):
    event: Event
    table: Table  # as the event leaves it


def apply(table: Table, event: Event) -> Table:
    """The table as one more event leaves it."""
    return _advance(table, table.game and table.game.copy(), event)


def steps_from(table: Table, new_events: Iterable[Event]) -> list[Step]:
    return [Step(event, table := apply(table, event)) for event in new_events]


def table_of(game_id: str, keys: Keys, log: Sequence[Event]) -> Table:
    """The table at the end of a game's events."""
    assert isinstance(log[0], events.Created)
    table = _committed(_created(game_id, keys, log[0]))
    for event in log[1:]:
        table = _advance(table, table.game, event)
    return table


def _advance(table: Table, game: Game | None, event: Event) -> Table:
    """`game` is the table's or a copy. It is played on in place, so nobody else may hold it."""
    table = table._replace(game=game, seq=table.seq + 1, size=table.size + 1, updated=event.at)
    match event:
        case events.Rolled():
            return _rolled(table, event)
        case events.Moved():
            return _moved(table, event)
        case events.Joined():
            return _contributed(apply_seats.joined(table, event), event)
        case events.Contributed():
            return _contributed(apply_seats.arrived(table, event), event)
        case events.Readied():
            return _contributed(apply_seats.readied(table, event), event)
        case events.SeatChanged():
            return _committed(_handed_over(apply_seats.seat_changed(table, event), [event.color]))
        case events.Renamed():
            return apply_seats.renamed(table, event)
        case events.Linked():
            return apply_seats.linked(table, event)
        case events.Claimed():
            return _handed_over(apply_seats.claimed(table, event), table.offer_of(event.link_hash).colors)
        case events.SettingsChanged():
            if event.turn_seconds != table.turn_seconds:
                table = _shown_after(table, 0)
            return _committed(table._replace(turn_seconds=event.turn_seconds, coach=event.coach))
        case events.Started():
            return _started(_contributed(table, event), event)
        case events.Undone():
            return _shown_after(undo_redo.undone(table), 0)
        case events.Redone():
            return _shown_after(undo_redo.redone(table), 0)
        case events.TimedOut():
            return table._replace(timed_out=event.color)
        case events.Ended():
            return table._replace(ended=True, ended_by=event.color)
        case events.Rematched():
            return table._replace(rematch=event.game)
        case events.Enrolled():
            return table._replace(club=event.club)
        case events.Created():
            raise ValueError("a game is created once")
        case _:
            assert_never(event)


def _created(game_id: str, keys: Keys, event: events.Created) -> Table:
    record = read_record(event.record) if event.record else None
    rolls = len(record.dice) if record else 0
    return Table(
        id=game_id,
        keys=keys,
        seq=1,
        size=1 + rolls,
        created_at=event.at,
        updated=event.at,
        shown_at=event.at,
        shown_seq=1,
        joined_at=event.at,
        is_room=event.is_room,
        is_rematch=event.is_rematch,
        own_dice=event.own_dice,
        turn_seconds=event.turn_seconds,
        coach=event.coach,
        rules=Rules(event.rules),
        continued=replay(record) if record else None,
        seats=clockwise(event.seats),
        grants=event.grants,
        unopened_links=frozenset(event.unopened_links),
        proof_hash=None,
        first_roll=rolls + 1,
        rolls=rolls,
        own_rolls=record.own_rolls if record else (),
        entries=len(record.entries) if record else 0,
        undos=record.undos if record else 0,
        earlier_score=event.score or Score(),
        club=event.club,
    )


def _committed(table: Table) -> Table:
    """The hash is shown as soon as the server may have to roll in play, and is then never withdrawn."""
    may_roll = not table.own_dice or table.turn_seconds or any(seat.bot for seat in table.seats.values())
    return table._replace(proof_hash=hash_of(table.keys.secret)) if may_roll else table


def _contributed(
    table: Table, event: events.Joined | events.Contributed | events.Readied | events.Started
) -> Table:
    if event.contribution is None or event.contribution in table.contributions:
        return table
    return table._replace(
        contributions=(*table.contributions, event.contribution),
        contributors=(*table.contributors, event.token_hash),
    )


def _handed_over(table: Table, colors: Collection[Color]) -> Table:
    """Whoever takes over a seat in mid-turn has the whole turn's time."""
    if table.game is not None and table.game.turn in colors:
        return _shown_after(table._replace(timed_out=None), 0)
    return table


def _started(table: Table, event: events.Started) -> Table:
    opening = tuple(OpeningRoll(throw.color, throw.die) for throw in event.opening)
    game = (table.continued or replay(Record(tuple(table.seats), table.rules, opening))).copy()
    return _shown_after(table._replace(game=game, rolls=table.rolls + len(opening)), _OPENING_SECONDS)


def _rolled(table: Table, event: events.Rolled) -> Table:
    if table.acting_bot is None:
        table = apply_seats.marked_active(table, [event.color])
        if event.color not in table.have_rolled:
            table = table._replace(have_rolled=table.have_rolled | {event.color})
        if table.own_dice:
            table = undo_redo.with_choice(table)  # so that a mistyped die can be taken back
            table = table._replace(own_rolls=with_roll(table.own_rolls, table.rolls + 1))
    table.started_game.roll(event.die)
    return _played(table._replace(rolls=table.rolls + 1, entries=table.entries + 1), _ROLL_SECONDS)


def _moved(table: Table, event: events.Moved) -> Table:
    game = table.started_game
    hops = game.die or 0
    if len(game.legal_moves) != 1:
        table = undo_redo.with_choice(table)
    if game.die is None:
        table = table._replace(entries=table.entries + 1)  # a declined roll has a line of its own
    if table.seats[event.color].kind == "human" and (table.acting_bot or table.stood_in):
        entry = {table.entries - 1}  # after an undo, the person may choose where a bot once did
        table = table._replace(
            stood_in=table.stood_in | entry if table.acting_bot else table.stood_in - entry
        )
    game.play(event.move)
    return _played(table, _HOP_SECONDS * (hops + 1))


def _played(table: Table, seconds_to_show: float) -> Table:
    if table.timed_out not in (None, table.started_game.turn):
        table = table._replace(timed_out=None)
    return _shown_after(undo_redo.played_on(table), seconds_to_show)


def _shown_after(table: Table, seconds: float) -> Table:
    shown_at = min(max(table.shown_at, table.updated) + seconds, table.updated + _MOST_SECONDS_BEHIND)
    return table._replace(shown_at=shown_at, shown_seq=table.seq)
