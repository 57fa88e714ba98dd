"""How a person gets to another device: by a link, or by asking to be let back in.

Either holds in every game of the series, and is decided at its latest.
"""

from collections.abc import Collection
from dataclasses import replace

from ludo.core.color import Color
from ludo.tables import devices, waiting
from ludo.tables.commands import AnswerRequest, AskBackIn, ClaimLink, MakeLink
from ludo.tables.devices import BotSeat, Device, Devices, Request
from ludo.tables.events import Claimed, Decision, Event, Linked
from ludo.tables.people import Access, Rights
from ludo.tables.refusals import (
    RefusalError,
    check_controls,
    check_no_stakes,
    check_player,
    check_seat_is_as_seen,
    check_unfinished,
    checked_seat,
    optional_name,
)
from ludo.tables.table import Table
from ludo.tables.waiting import Context

_REQUEST_SECONDS = 15 * 60


def make_link(table: Table, command: MakeLink, context: Context) -> Decision:
    access, color, by = context.access, command.color, command.by
    maker, known, members = access.device(by), access.people.devices, access.members_at(table)
    is_own = color is None or color in context.rights(table, by).colors
    if is_own:
        check_player(table, by, context)
    else:
        check_controls(table, by, context)
    if color in members or (color is None and members and maker.via):
        raise RefusalError("link_from_club")
    if not is_own:  # or a member could open a guest's link, and resign for them
        check_no_stakes(table, by, context)
    link = Device(kind="link", maker=by)
    if color and checked_seat(table, color).kind == "bot" and table.is_room:
        check_seat_is_as_seen(table, color, command.seen)
        _check_open_to_friend(table, access)
        seat = BotSeat(table.id, color)
        known = {key: device for key, device in known.items() if device.invites_to != seat}
        return _decided(
            table, context, devices.with_device(known, command.link, replace(link, invites_to=seat))
        )
    people = (_person_in(table, color),) if color else maker.people
    if color and not is_own:
        check_seat_is_as_seen(table, color, command.seen)
    # Its maker plays on until the link is opened, or closing its sheet too soon would cost the seat.
    known = devices.shut_out(known, people, "replaced", but=by if is_own else None)
    return _decided(table, context, devices.with_device(known, command.link, link.plus(*people)), people)


def issue_key(
    table: Table, key: str, color: Color | None, context: Context, *, shuts_out: bool, via: str | None
) -> Decision:
    """For whoever has the database, and so needs no token: a seat's link, or with no colour the host's."""
    access, known = context.access, context.access.people.devices
    people = [_person_in(table, color)] if color else _with_host(table, access)
    known = devices.shut_out(known, people, "replaced") if shuts_out else known
    known = devices.with_device(known, key, Device(kind="key", via=via).plus(*people))
    return _decided(table, context, known, people if shuts_out else ())


def _with_host(table: Table, access: Access) -> list[str]:
    """The host, and everyone who plays at the host's screen."""
    host = access.people.host
    colors = access.host_colors(table) if table.is_room else table.seats
    beside = [
        each for device in access.people.devices.values() if host in device.people for each in device.people
    ]
    return [person for person in (host, *beside, *(table.seats[color].person for color in colors)) if person]


def checked_offer(table: Table, link: str, access: Access) -> Device:
    offer = access.device(link)
    maker = access.device(offer.maker)
    is_orphan = offer.maker is not None and not (maker.people or maker.via)
    if (seat := offer.invites_to) and not is_orphan:
        is_free = (
            seat.game == table.id and seat.color in table.seats and table.seats[seat.color].kind == "bot"
        )
        if is_free and table.status != "over" and not access.has_stakes(table):
            return offer
    if offer.loss == "used":
        raise RefusalError("link_is_used")
    if is_orphan or not (offer.people or offer.via):
        raise RefusalError("link_is_void")
    return offer


def claim_link(table: Table, command: ClaimLink, context: Context) -> Decision:
    access = context.access
    held = access.device(command.by)
    if devices.is_used_by(access.people.devices, command.link, command.by):
        return Decision()
    offer, events = checked_offer(table, command.link, access), list[Event]()
    known, people = access.people.devices, offer.people
    if offer.invites_to:
        people = (table.next_person,)
        name = optional_name(command.name)
        events = [Claimed(at=context.now, color=offer.invites_to.color, name=name, person=people[0])]
    if offer.kind == "link":
        known = devices.used_up(devices.shut_out(known, people, "moved"), command.link, command.by)
    known = devices.with_device(known, command.by, replace(held, via=offer.via or held.via).plus(*people))
    decision = _decided(table, context, known, people)
    return decision._replace(events=events or decision.events)


def returners(table: Table, access: Access) -> dict[str, Color | None]:
    """Whom one can ask to be, with their seats. A member comes back through the club."""
    members = access.members_at(table)
    seated = {
        seat.person: color for color, seat in table.seats.items() if seat.person and color not in members
    }
    return {**seated, **dict.fromkeys(table.benched)} if table.is_room else {}


def ask_back_in(table: Table, command: AskBackIn, context: Context) -> Decision:
    known = context.access.people.devices
    if command.person is None:
        return _decided(table, context, devices.withdrawn(known, command.by))
    if command.person in context.access.device(command.by).speaks_for:
        return Decision()
    _check_away(table, command.person, context)
    known = {**known, command.by: context.access.device(command.by)}
    request = Request(command.person, context.now + _REQUEST_SECONDS)
    return _decided(table, context, devices.asking(known, command.by, request, context.now))


def may_answer(table: Table, rights: Rights, access: Access) -> bool:
    """In a club's game in play, a member could otherwise come back as a guest, and resign for them."""
    is_for_organisers = table.status == "playing" and access.has_stakes(table)
    return rights.is_organiser if is_for_organisers else rights.takes_part


def answer_request(table: Table, command: AnswerRequest, context: Context) -> Decision:
    check_player(table, command.by, context)
    if not may_answer(table, context.rights(table, command.by), context.access):
        raise RefusalError("game_has_stakes")
    known = context.access.people.devices
    request = devices.pending(known, context.now).get(command.request)
    if request is None:
        raise RefusalError("request_is_gone")
    if not command.approves:
        return _decided(table, context, devices.declined(known, command.request))
    if command.request == command.by or request.person in context.access.device(command.by).people:
        raise RefusalError("own_request")
    _check_away(table, request.person, context)
    return _decided(table, context, devices.let_in(known, command.request, request.person), [request.person])


def _check_away(table: Table, person: str, context: Context) -> None:
    seats = returners(table, context.access)
    if person not in seats:
        raise RefusalError("no_such_player")
    is_host = person == context.access.people.host
    if not waiting.is_away(table, seats[person] or ("host" if is_host else None), context):
        raise RefusalError("not_away")


def _check_open_to_friend(table: Table, access: Access) -> None:
    check_unfinished(table)
    if access.has_stakes(table):
        raise RefusalError("game_has_stakes")


def _person_in(table: Table, color: Color) -> str:
    if (person := checked_seat(table, color).person) is None:
        raise RefusalError("nobody_to_link", color=color)
    return person


def _decided(table: Table, context: Context, known: Devices, moved: Collection[str] = ()) -> Decision:
    """Programs are promised an event whenever a token's seats may have changed."""
    colors = tuple(color for color, seat in table.seats.items() if seat.person in moved)
    is_told = colors and not context.policy.is_at_limit(table)
    events: list[Event] = [Linked(at=context.now, colors=colors)] if is_told else []
    return Decision(events, replace(context.access.people, devices=known))
