"""What each event does to a table. Nothing is judged here: `decide` says which events may happen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, assert_never

from ludo.core.color import Color
from ludo.core.game import Game, line_awaits_move, record_of, replay
from ludo.core.opening import OpeningRoll
from ludo.core.records.proof import hash_of
from ludo.core.records.reading import read_record
from ludo.core.records.record import Entry, Record, cut_at, up_to, with_roll
from ludo.core.rules import Rules
from ludo.tables import events
from ludo.tables.events import Event
from ludo.tables.table import Benched, Choice, Jump, Keys, Score, Seal, Seat, Stop, Table, clockwise

# How long the page takes to show things at its slowest speed, which the turn timer allows
# for unless the page says sooner that it has caught up.
_OPENING_SECONDS = 4.0
_ROLL_SECONDS = 1.0
_HOP_SECONDS = 0.25
_MOST_SECONDS_BEHIND = 30.0
# A jump replays the game, so it adds to `size` in proportion.
_ENTRIES_REPLAYED_PER_EVENT = 20
# An offer to end the game must not wait until one side is losing.
_OFFER_ROLLS = 24
_MOST_BENCHED = 20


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
    table = _created(game_id, keys, log[0])
    if not log[0].is_imported:  # or else it has all its rolls, and their proofs
        table = _committed(table)
    for event in log[1:]:
        table = _advance(table, table.game, event)
    return table


def _advance(table: Table, game: Game | None, event: Event) -> Table:
    """`game` is the table's or a copy. It is played on in place, so nobody else may hold it."""
    updated = table.updated if isinstance(event, events.Restored) else event.at  # when it was last played
    table = table._replace(game=game, seq=table.seq + 1, size=table.size + 1, updated=updated)
    match event:
        case events.Rolled():
            return _rolled(table, event)
        case events.Moved():
            return _moved(table, event)
        case events.Joined():
            return _contributed(_joined(table, event), event)
        case events.Contributed():
            return _contributed(_arrived(table, event), event)
        case events.Readied():
            return _contributed(_readied(table, event), event)
        case events.SeatChanged():
            return _committed(_handed_over(_seat_changed(table, event), [event.color]))
        case events.Renamed():
            return _renamed(table, event)
        case events.Linked():
            return _marked_active(table, event.colors)
        case events.Unreadied():
            return _unreadied(table, event.colors)
        case events.Claimed():
            return _claimed(table, event)
        case events.SettingsChanged():
            if event.turn_seconds != table.turn_seconds:
                table = _shown_after(table, 0)
            return _committed(table._replace(turn_seconds=event.turn_seconds, coach=event.coach))
        case events.Started():
            return _started(_contributed(table, event), event)
        case events.Undone():
            return _shown_after(_undone(table), 0)
        case events.Redone():
            return _shown_after(_redone(table), 0)
        case events.TimedOut():
            return table._replace(timed_out=event.color)
        case events.Ended():
            return table._replace(ended=True, ended_by=event.color, is_ended_by_all=event.by_all)
        case events.EndOffered():
            return table._replace(would_end=event.colors, offered_at_roll=table.rolls)
        case events.Resigned():
            return _resigned(table, event.color)
        case events.Rematched():
            return table._replace(rematch=event.game)
        case events.Enrolled():
            return table._replace(club=event.club)
        case events.Restored():
            return _restored(table, event)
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
        seats=clockwise({color: _with_person(seat, str(color)) for color, seat in event.seats.items()}),
        benched=event.benched,
        proof_hash=None,
        seals=(Seal(keys.secret, rolls + 1),),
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
    may_roll = may_roll or bool(table.resigned and table.status != "over")
    return table._replace(proof_hash=hash_of(table.seal.secret)) if may_roll else table


def _restored(table: Table, event: events.Restored) -> Table:
    """No contribution carries over, as the new secret was drawn with them in view. Nor does a redo."""
    return _heading_for(table, None)._replace(
        seals=(*table.seals, Seal(event.secret, table.rolls + 1, table.seq, event.at)),
        proof_hash=table.proof_hash and hash_of(event.secret),
        is_just_restored=table.game is not None,
    )


def _contributed(
    table: Table, event: events.Joined | events.Contributed | events.Readied | events.Started
) -> Table:
    if event.contribution is None or event.contribution in table.contributions:
        return table
    seal = replace(
        table.seal,
        contributions=(*table.contributions, event.contribution),
        contributors=(*table.seal.contributors, event.token_hash),
    )
    return table._replace(seals=(*table.seals[:-1], seal))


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
    if table.is_just_restored:
        table = table._replace(is_just_restored=False)
    if table.would_end and table.rolls >= table.offered_at_roll + _OFFER_ROLLS:
        table = table._replace(would_end=())
    if table.bot_in_turn is None:
        table = _marked_active(table, [event.color])
        if event.color not in table.have_rolled:
            table = table._replace(have_rolled=table.have_rolled | {event.color})
        if table.own_dice:
            table = _with_choice(table)  # so that a mistyped die can be taken back
            table = table._replace(own_rolls=with_roll(table.own_rolls, table.rolls + 1))
    table.started_game.roll(event.die)
    return _played(table._replace(rolls=table.rolls + 1, entries=table.entries + 1), _ROLL_SECONDS)


def _moved(table: Table, event: events.Moved) -> Table:
    game = table.started_game
    if len(game.legal_moves) != 1:
        table = _with_choice(table)
    if not line_awaits_move(game):
        table = table._replace(entries=table.entries + 1)
    is_bots = table.bot_in_turn is not None
    if (is_bots or table.stood_in) and table.seats[event.color].person and event.color not in table.resigned:
        entry = {table.entries - 1}  # after an undo, the person may choose where a bot once did
        table = table._replace(stood_in=table.stood_in | entry if is_bots else table.stood_in - entry)
    hops = game.play(event.move).die or 0
    return _played(table, _HOP_SECONDS * (hops + 1))


def _resigned(table: Table, color: Color) -> Table:
    """No undo reaches back past it."""
    table.started_game.resign(color)
    table = _heading_for(table._replace(last_choice=None, would_end=()), None)
    return _committed(_handed_over(table, table.resigned))


def _played(table: Table, seconds_to_show: float) -> Table:
    if table.timed_out not in (None, table.started_game.turn):
        table = table._replace(timed_out=None)
    return _shown_after(_played_on(table), seconds_to_show)


def _shown_after(table: Table, seconds: float) -> Table:
    shown_at = min(max(table.shown_at, table.updated) + seconds, table.updated + _MOST_SECONDS_BEHIND)
    return table._replace(shown_at=shown_at, shown_seq=table.seq)


# Seats, and the people in them.


def _joined(table: Table, event: events.Joined) -> Table:
    table = _seated(table, event.color, Seat("human", event.name, person=event.person))
    return table._replace(ready=table.ready | {event.color}, joined_at=event.at)


def _arrived(table: Table, event: events.Contributed) -> Table:
    """A page contributes as it comes to a lobby. Whoever was about to clear its seat must look again."""
    return table._replace(seat_seqs={**table.seat_seqs, **dict.fromkeys(event.colors, table.seq)})


def _readied(table: Table, event: events.Readied) -> Table:
    for color in event.colors:
        table = _seated(table, color, table.seats[color]._replace(bot=None))
    table = _unreadied(table, event.colors)
    while_here = table.ready_while_here.union(event.colors if event.while_here else ())
    return table._replace(ready=table.ready.union(event.colors), ready_while_here=while_here)


def _unreadied(table: Table, colors: Collection[Color]) -> Table:
    return table._replace(
        ready=table.ready.difference(colors), ready_while_here=table.ready_while_here.difference(colors)
    )


def _seat_changed(table: Table, event: events.SeatChanged) -> Table:
    color, seat, before = event.color, event.seat, table.seats[event.color]
    if seat is None or seat.kind != before.kind:
        table = _unreadied(table, [color])
    return _seated(table, color, seat and _with_person(seat, before.person or str(color)))


def _with_person(seat: Seat, person: str) -> Seat:
    return seat._replace(person=seat.person or person) if seat.kind == "human" else seat


def _renamed(table: Table, event: events.Renamed) -> Table:
    """The seat keeps its player, and so its clocks."""
    seat = table.seats[event.color]._replace(name=event.name)
    return table._replace(seats={**table.seats, event.color: seat})


def _claimed(table: Table, event: events.Claimed) -> Table:
    if event.color is None:
        return table
    seat = Seat("human", event.name, person=event.person)
    return _handed_over(_seated(table, event.color, seat), [event.color])


def _marked_active(table: Table, colors: Iterable[Color]) -> Table:
    return table._replace(active_at={**table.active_at, **dict.fromkeys(colors, table.updated)})


def _seated(table: Table, color: Color, seat: Seat | None) -> Table:
    if _is_another_player(table.seats[color], seat):
        table = _vacated(table, color, is_removed=seat is None)
    if seat and seat.person and seat.person in table.benched:
        games, wins = table.earlier_score
        table = table._replace(
            earlier_score=Score(games, {**wins, color: table.benched[seat.person].wins}),
            benched={person: each for person, each in table.benched.items() if person != seat.person},
        )
    seats = {each: held for each, held in {**table.seats, color: seat}.items() if held is not None}
    table = table._replace(seats=seats, seat_seqs={**table.seat_seqs, color: table.seq})
    return _marked_active(table, [color]) if seat and seat.kind == "human" and not seat.bot else table


def _is_another_player(before: Seat, after: Seat | None) -> bool:
    """Whoever fills an open seat is the one for whom it was kept."""
    if after is None or "bot" in (before.kind, after.kind):
        return after != before
    return after.kind == "open"


def _vacated(table: Table, color: Color, *, is_removed: bool) -> Table:
    seat, benched = table.seats[color], list(table.benched.items())
    if seat.person:
        wins = table.earlier_score.wins.get(color, 0)
        benched.append((seat.person, Benched(seat.name, wins, "removed" if is_removed else "reopened")))
    return table._replace(
        benched=dict(benched[-_MOST_BENCHED:]),
        earlier_score=table.earlier_score.without(color),
        club=table.club and table.club.without(color),
    )


# Undo and redo: back along the line of play, and forward again along what was undone.


def _with_choice(table: Table) -> Table:
    """Note that a person is about to choose, so that undo can come back here."""
    if table.is_room or table.bot_in_turn is not None:
        return table
    awaits_move = line_awaits_move(table.started_game)
    return table._replace(last_choice=Choice(table.entries, awaits_move, table.last_choice))


def _undone(table: Table) -> Table:
    assert table.last_choice is not None
    count, awaits_move, earlier = table.last_choice
    game = table.started_game
    line = table.undone_line or tuple(game.history)
    return _jumped(table, cut_at(line, count, awaits_move), is_redo=False)._replace(
        undos=table.undos + 1,
        undone_for=table.undone_for | {line[count - awaits_move].color},
        last_choice=earlier,
        undone_line=line,
        next_stop=Stop(
            table.entries, line_awaits_move(game), table.last_choice, table.own_rolls, table.next_stop
        ),
    )


def _redone(table: Table) -> Table:
    """`undos` stays as it is: the player has still seen the dice to come."""
    assert table.next_stop is not None
    count, awaits_move, last_choice, own_rolls, further = table.next_stop
    table = _jumped(table, cut_at(table.undone_line, count, awaits_move), is_redo=True)
    return _heading_for(table._replace(last_choice=last_choice, own_rolls=own_rolls), further)


def _played_on(table: Table) -> Table:
    """After a roll or a move, redo remains only while play repeats the undone line."""
    stop = table.next_stop
    if stop is None:
        return table
    game = table.started_game
    awaits_move = line_awaits_move(game)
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
