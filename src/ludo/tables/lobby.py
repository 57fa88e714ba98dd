"""Who plays: creating a game, joining it, and starting it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ludo.core.color import Color, parse_color, seat_players
from ludo.core.errors import excerpt
from ludo.core.game import replay
from ludo.core.names import bot_in_seat, checked_bot, name_key
from ludo.core.opening import roll_opening
from ludo.core.records.proof import MOST_CONTRIBUTIONS
from ludo.core.records.reading import read_record
from ludo.core.records.record import Record, write_record
from ludo.core.rules import Rules, check_players
from ludo.core.text import tidy
from ludo.tables import devices, waiting
from ludo.tables.apply import Step, apply, steps_from, table_of
from ludo.tables.commands import (
    Contribute,
    GetReady,
    Join,
    Start,
)
from ludo.tables.devices import Device
from ludo.tables.events import (
    Contributed,
    Created,
    Decision,
    Enrolled,
    Event,
    Joined,
    Readied,
    Started,
    Throw,
)
from ludo.tables.people import HOST, Joining, People
from ludo.tables.refusals import (
    RefusalError,
    check_controls,
    check_player,
    check_waiting,
    optional_name,
)
from ludo.tables.table import ClubTie, Keys, Seat, Table
from ludo.tables.waiting import Context


@dataclass(frozen=True, slots=True)
class NewGame:
    """As it was asked for: nothing in it has been checked."""

    by: str
    seats: Mapping[str, str]  # by colour: `human`, `open` or `bot:NAME`
    rules: str = "classic"
    start: bool = True
    names: Mapping[str, str | None] = field(default_factory=dict)
    own_dice: bool = False
    turn_seconds: int | None = None
    coach: bool = False
    record: str | None = None
    # But for these, which the club has checked.
    club: ClubTie | None = None
    via: str | None = None


def create(game_id: str, keys: Keys, request: NewGame, context: Context) -> tuple[list[Step], People]:
    """What to store, all or none. The host is the first person in a seat, or a club's game's starter."""
    created = _created(request, context)
    table = table_of(game_id, keys, [created])
    seated = [seat.person for seat in table.seats.values() if seat.person]
    host = (request.club and request.club.started_by) or next(iter(seated), HOST)
    people = People({request.by: Device(via=request.via).plus(host, *seated)}, host)
    started = [_started(table, request.by, None, context.now)] if request.start and not table.is_room else []
    return [Step(created, table), *steps_from(table, started)], people


def _created(request: NewGame, context: Context) -> Created:
    players = seat_players(request.seats)
    record = (
        None if request.record is None else _continued(request.record, players, context.policy.most_events)
    )
    rules = record.rules if record else Rules(request.rules)
    check_players(rules, players)
    names = {parse_color(color): optional_name(name) for color, name in request.names.items()}
    if absent := [color for color, name in names.items() if name and color not in players]:
        raise RefusalError("name_without_seat", color=absent[0])
    if record:
        names = {**record.names, **names}
    kinds = {parse_color(color): kind for color, kind in request.seats.items()}
    seats = {color: _seat(kinds[color], names.get(color), context) for color in players}
    is_room = any(seat.kind == "open" for seat in seats.values())
    if is_room and request.own_dice:
        raise RefusalError("own_dice_in_room")
    return Created(
        at=context.now,
        is_room=is_room,
        is_rematch=False,
        own_dice=request.own_dice,
        turn_seconds=request.turn_seconds,
        coach=request.coach or not is_room,
        rules=str(rules),
        seats=seats,
        record=write_record(record) if record else None,
        club=request.club,
    )


def _seat(text: str, name: str | None, context: Context) -> Seat:
    if (bot := bot_in_seat(text)) is not None:
        return Seat("bot", name, checked_bot(bot, context.policy.bots))
    match tidy(text):
        case "human":
            return Seat("human", name)
        case "open":
            return Seat("open", name)
    raise RefusalError("unknown_seat", text=excerpt(text))


def _continued(text: str, players: tuple[Color, ...], most_events: int) -> Record:
    record = read_record(text)
    if record.players != players:
        raise RefusalError("record_has_other_players", players=list(record.players))
    if replay(record).is_over:
        raise RefusalError("record_is_finished")
    if len(record.dice) >= most_events:
        raise RefusalError("record_too_long_to_continue", limit=most_events)
    # The new proof follows the last roll, and a record's proofs may not overlap.
    if record.proofs and record.proofs[-1].numbers.stop > len(record.dice) + 1:
        raise RefusalError("record_lacks_proven_rolls")
    return record


# One for each device that shares a token, and too few to crowd out the other players'.
_CONTRIBUTIONS_PER_TOKEN = 8


def join(table: Table, command: Join, context: Context) -> Decision:
    access = context.access
    if seat_of_retry(table, command, context):
        return Decision()
    check_waiting(table)
    kept = access.kept_seats(table)
    free = [color for color in table.open_seats if color not in kept]
    color = command.color or next(iter(free or kept), None)
    if color is None or not table.open_seats:
        raise RefusalError("room_full")
    if color in kept:
        raise RefusalError("seat_is_kept", color=color)
    if color not in free:
        raise RefusalError("seat_taken", color=color, choices=free or kept)
    device, tie = access.device(command.by), table.club
    person = _person_for(table, device, command.name)
    # A seat that was kept for someone who has since left the club is a guest's like any other.
    freed = [Enrolled(at=context.now, club=tie.without(color))] if tie and color in tie.members else []
    event = Joined(
        at=context.now,
        color=color,
        name=optional_name(command.name) or (None if freed else table.seats[color].name),
        token_hash=command.by,
        contribution=checked_contribution(table, command.by, command.contribution),
        person=person,
    )
    known = devices.with_device(access.people.devices, command.by, device.plus(person))
    present = {person, access.people.host, *table.benched, *(seat.person for seat in table.seats.values())}
    known = devices.trimmed(known, lambda each: not present.isdisjoint(each.people))
    joins = {key: each for key, each in access.people.joins.items() if each.person in present}
    joins |= {command.retry: Joining(person, command.by, command.fingerprint)} if command.retry else {}
    events = [*freed, *and_start_if_ready(table, event, command.by)]
    return Decision(events, replace(access.people, devices=known, joins=joins))


def seat_of_retry(table: Table, command: Join, context: Context) -> Color | None:
    """The seat that the same request has been given already, if its device still holds it."""
    if (earlier := context.access.people.joins.get(command.retry or "")) is None:
        return None
    held = context.rights(table, earlier.device).colors
    color = next((color for color in held if table.seats[color].person == earlier.person), None)
    if color and (earlier.device, earlier.fingerprint) != (command.by, command.fingerprint):
        raise RefusalError("key_reused")
    return color


def _person_for(table: Table, device: Device, name: str | None) -> str:
    """Someone who sits down again is the same person. One more at their screen is not."""
    seated = {seat.person for seat in table.seats.values()}
    standing = [] if device.via else [person for person in device.people if person not in seated]
    for person in standing:
        if person in table.benched and name_key(table.benched[person].name or "") == name_key(name or ""):
            return person
    return standing[0] if standing and seated.isdisjoint(device.people) else table.next_person


def contribute(table: Table, command: Contribute, context: Context) -> list[Event]:
    check_player(table, command.by, context)
    if command.contribution in table.contributions:
        return []
    if not table.takes_contributions:
        check_waiting(table)
    contribution = checked_contribution(table, command.by, command.contribution)
    colors = context.rights(table, command.by).colors
    return [Contributed(at=context.now, colors=colors, token_hash=command.by, contribution=contribution)]


def get_ready(table: Table, command: GetReady | Start, context: Context) -> list[Event]:
    """A program may have no socket, so only a page's readiness ends when it goes."""
    check_player(table, command.by, context)
    check_waiting(table)
    if not table.awaits_readiness:
        raise RefusalError("not_a_rematch")
    colors, contribution = (
        context.rights(table, command.by).colors,
        checked_contribution(table, command.by, command.contribution),
    )
    on_page = isinstance(command, GetReady)
    readied = Readied(
        at=context.now, colors=colors, token_hash=command.by, contribution=contribution, while_here=on_page
    )
    ready = table.ready_while_here if on_page else table.ready
    is_known = all(color in ready and not table.seats[color].bot for color in colors)
    if is_known and contribution in (None, *table.contributions):
        return []
    return and_start_if_ready(table, readied, command.by)


def start(table: Table, command: Start, context: Context) -> list[Event]:
    # Programs are promised that the creator's start is final. The page has the host get ready like the rest.
    if table.awaits_readiness and not context.rights(table, command.by).is_host:
        return get_ready(table, command, context)
    if table.is_rematch or waiting.for_lobby(table, context) == 0:
        check_player(table, command.by, context)
    else:
        check_controls(table, command.by, context)
    check_waiting(table)
    if table.open_seats:
        raise RefusalError("seats_empty", colors=table.open_seats)
    return [
        _started(
            table, command.by, checked_contribution(table, command.by, command.contribution), context.now
        )
    ]


def and_start_if_ready(table: Table, event: Event, by: str) -> list[Event]:
    """The event, and the start too if it settles the last seat that a rematch was waiting for."""
    after = apply(table, event)
    if after.awaits_readiness and after.ready and not (after.open_seats or after.unready):
        return [event, _started(after, by, None, event.at)]
    return [event]


def _started(table: Table, by: str, contribution: str | None, now: float) -> Started:
    # The opening dice depend on this last contribution too.
    sealed = apply(table, Contributed(at=now, token_hash=by, contribution=contribution))
    return Started(at=now, token_hash=by, contribution=contribution, opening=_opening(sealed))


def _opening(table: Table) -> tuple[Throw, ...]:
    if table.continued:
        return ()
    rolls = roll_opening(tuple(table.seats), lambda index: table.die(index + 1))
    return tuple(Throw(*roll) for roll in rolls)


def checked_contribution(table: Table, by: str, contribution: str | None) -> str | None:
    is_full = (
        len(table.contributions) >= MOST_CONTRIBUTIONS
        or table.seal.contributors.count(by) >= _CONTRIBUTIONS_PER_TOKEN
    )
    if is_full and contribution not in (None, *table.contributions):
        raise RefusalError("contributions_full")
    return contribution
