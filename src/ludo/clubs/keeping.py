"""Keeping a game and its rematches as a club: its people become members, and its games count."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from ludo.clubs import members
from ludo.clubs.club import Club, ClubPolicy, Holder
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.color import Color
from ludo.core.names import NAME_LENGTH, if_visible, name_key
from ludo.tables.apply import Step, steps_from
from ludo.tables.events import Enrolled
from ludo.tables.refusals import RefusalError, check_player, optional_name
from ludo.tables.table import ClubTie, Table


@dataclass(frozen=True, slots=True)
class Keeping:
    """`by` is a token of the game that was asked, and `me` and `names` are of that game's seats."""

    game: str
    by: str
    me: Color | None = None
    names: Mapping[Color, str] = field(default_factory=dict)


@dataclass
class _Person:
    name: str | None = None
    seats: dict[str, Color] = field(default_factory=dict)  # by game
    tokens: set[str] = field(default_factory=set)  # those that hold this seat alone


def check_free(series: Sequence[Table], deleted: Collection[str]) -> None:
    if any(table.club and table.club.id not in deleted for table in series):
        raise ClubRefusalError("already_in_club")


def with_players(
    club: Club, series: Sequence[Table], request: Keeping, member_id: Callable[[int], str], policy: ClubPolicy
) -> tuple[Club, dict[str, dict[Color, str]]]:
    """A new club with the series' people in it, and the members at each game.

    The token with which someone played is then their token in the club, so nobody has to join.
    """
    asked = next(table for table in series if table.id == request.game)
    check_player(asked, request.by)
    own = asked.colors_of(request.by)
    if request.me is not None and request.me not in own:
        raise RefusalError("not_your_seat", color=request.me)
    seated: dict[str, dict[Color, str]] = {table.id: {} for table in series}
    tokens: dict[str, Holder] = {}
    for number, person in enumerate(_named(_people(series), request)):
        member = member_id(number)
        club = members.with_member(club, member, person.name or "", policy)
        tokens |= dict.fromkeys(sorted(person.tokens)[: members.TOKENS_PER_HOLDER - 1], Holder(member))
        for game, color in person.seats.items():
            seated[game][color] = member
    if not club.members:
        raise ClubRefusalError("no_members_seated")
    me = request.me or (own[0] if len(own) == 1 else None)
    organiser = Holder(seated[asked.id][me] if me else None, is_organiser=True)
    return replace(club, tokens=tokens | dict.fromkeys(club.tokens, organiser)), seated


def enrolment(
    club: Club, series: Sequence[Table], seated: Mapping[str, Mapping[Color, str]], now: float
) -> list[Step]:
    """A rematch that has been made since `seated` was worked out has the members of the game before it."""
    steps: list[Step] = []
    at_table: Mapping[Color, str] = {}
    for table in series:
        at_table = seated.get(table.id, at_table)
        people = {c: member for c, member in at_table.items() if c in _people_at(table)}
        steps += steps_from(table, [Enrolled(at=now, club=ClubTie(club.id, club.name, people))])
    return steps


def _people(series: Sequence[Table]) -> list[_Person]:
    """Someone stays the same person while a token of theirs holds the same seat."""
    people: list[_Person] = []
    last: dict[Color, tuple[_Person, set[str]]] = {}
    for table in series:
        for color in _people_at(table):
            holders = {token for token in table.grants if color in table.colors_of(token)}
            if color not in last or holders.isdisjoint(last[color][1]):
                people.append(_Person())
                last[color] = people[-1], holders
            person = last[color][0]
            last[color] = person, holders
            person.name = if_visible(table.seats[color].name) or person.name
            person.seats[table.id] = color
            person.tokens = {token for token in holders if table.colors_of(token) == (color,)}
    return people


def _people_at(table: Table) -> list[Color]:
    return [color for color, seat in table.seats.items() if seat.kind == "human"]


def _named(people: list[_Person], request: Keeping) -> list[_Person]:
    """Two of one name who never met are one who came back. Any others are told apart by a number."""
    named: dict[str, _Person] = {}
    for person in people:
        color = person.seats.get(request.game)
        given = optional_name(request.names.get(color) if color else None) or person.name
        namesake = named.get(name_key(given or ""))
        if namesake and namesake.seats.keys().isdisjoint(person.seats):
            namesake.seats |= person.seats
            namesake.tokens |= person.tokens
            continue
        name = base = given or next(iter(person.seats.values())).title()
        for number in count(2):
            if name_key(name) not in named:
                break
            name = f"{base[: NAME_LENGTH - 4].rstrip()} {number}"
        named[name_key(name)] = replace(person, name=name)
    return list(named.values())
