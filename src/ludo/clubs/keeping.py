"""Keeping a game and its rematches as a club: its people become members, and its games count."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from ludo.clubs import members
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.color import Color
from ludo.core.names import NAME_LENGTH, if_visible, name_key
from ludo.tables.apply import Step, steps_from
from ludo.tables.devices import Device
from ludo.tables.events import Enrolled
from ludo.tables.people import Access, People
from ludo.tables.refusals import RefusalError, optional_name
from ludo.tables.table import ClubTie, Table


@dataclass(frozen=True, slots=True)
class Keeping:
    """`by` is a token of the game that was asked, and `me` and `names` are of that game's seats."""

    game: str
    by: str
    me: Color | None = None
    names: Mapping[Color, str] = field(default_factory=dict)


@dataclass
class _Player:
    ids: list[str]  # in the series
    name: str | None = None
    seats: dict[str, Color] = field(default_factory=dict)  # by game


def check_free(access: Access) -> None:
    if access.club and not access.club.is_deleted:
        raise ClubRefusalError("already_in_club")


def with_players(
    club: Club,
    series: Sequence[Table],
    access: Access,
    request: Keeping,
    new_id: Callable[[], str],
    policy: ClubPolicy,
) -> tuple[Club, dict[str, str]]:
    """A new club with the series' people in it, and the member whom each of them has become.

    The token with which someone played is then their token in the club, so nobody has to join.
    """
    asked = next(table for table in series if table.id == request.game)
    rights = access.rights(asked, request.by)
    if not rights.takes_part:
        raise RefusalError("only_players")
    if request.me not in (None, *rights.colors):
        raise RefusalError("not_your_seat", color=request.me)
    me = request.me or (rights.colors[0] if len(rights.colors) == 1 else None)
    member_of: dict[str, str] = {}
    for player in _named(_players(series), request):
        member = club.organisers[0] if me and player.seats.get(asked.id) == me else new_id()
        club = members.with_member(club, member, player.name or "", policy)
        member_of |= dict.fromkeys(player.ids, member)
    if not club.members:
        raise ClubRefusalError("no_members_seated")
    known = {}
    for key in access.people.devices.keys() - {request.by}:
        device = access.device(key)
        if owner := next((member_of[each] for each in device.speaks_for if each in member_of), None):
            known[key] = Device((owner,), device.kind)
    return replace(club, devices={**known, **club.devices}), member_of


def enrolment(
    club: Club,
    series: Sequence[Table],
    access: Access,
    request: Keeping,
    member_of: Mapping[str, str],
    now: float,
) -> tuple[list[Step], People]:
    """Whoever has come since `member_of` was worked out is a guest."""
    steps: list[Step] = []
    for table in series:
        seated = {
            color: member
            for color, seat in table.seats.items()
            if (member := member_of.get(seat.person or ""))
        }
        steps += steps_from(table, [Enrolled(at=now, club=ClubTie(club.id, club.name, seated))])
    host = access.people.host
    new_host = member_of.get(host or "", host)
    known = {}
    for key in access.people.devices:
        device = access.device(key)
        via = list(club.devices)[-1] if key == request.by else key if key in club.devices else None
        people = (*device.people, new_host) if new_host and host in device.people else device.people
        known[key] = replace(device, people=tuple(dict.fromkeys(people)), via=via)
    return steps, replace(access.people, devices=known, host=new_host)


def _players(series: Sequence[Table]) -> list[_Player]:
    players: dict[str, _Player] = {}
    for table in series:
        for color, seat in table.seats.items():
            if seat.person:
                player = players.setdefault(seat.person, _Player([seat.person]))
                player.name = if_visible(seat.name) or player.name
                player.seats[table.id] = color
    return list(players.values())


def _named(people: list[_Player], request: Keeping) -> list[_Player]:
    """Two of one name who never met are one who came back. Any others are told apart by a number."""
    named: dict[str, _Player] = {}
    for person in people:
        color = person.seats.get(request.game)
        given = optional_name(request.names.get(color) if color else None) or person.name
        namesake = named.get(name_key(given or ""))
        if namesake and namesake.seats.keys().isdisjoint(person.seats):
            namesake.seats |= person.seats
            namesake.ids += person.ids
            continue
        name = base = given or next(iter(person.seats.values())).title()
        for number in count(2):
            if name_key(name) not in named:
                break
            name = f"{base[: NAME_LENGTH - 4].rstrip()} {number}"
        named[name_key(name)] = replace(person, name=name)
    return list(named.values())
