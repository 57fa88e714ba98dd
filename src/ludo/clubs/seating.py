"""Between a club and its tables: whom a new game counts for, and how members come to their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.color import Color, parse_color, seat_players
from ludo.core.names import bot_in_seat, if_visible
from ludo.tables import devices, lobby
from ludo.tables.apply import apply
from ludo.tables.devices import Device
from ludo.tables.events import Decision, Ended, Enrolled, Event, Joined, SeatChanged
from ludo.tables.lobby import NewGame
from ludo.tables.refusals import RefusalError, check_waiting
from ludo.tables.table import STAND_IN, ClubTie, Seat, Table
from ludo.tables.waiting import Context


def for_members(club: Club, by: str, request: NewGame, members: Mapping[str, str]) -> NewGame:
    """The same game, tied to the club, with the members' names on their seats."""
    person = club.checked_person(by)
    players = seat_players(request.seats)
    seated = {parse_color(color): club.checked_member(member) for color, member in members.items()}
    if not seated:
        raise ClubRefusalError("no_members_seated")
    club.check_may_seat(person, list(seated.values()))
    for color, member in seated.items():
        if color not in players:
            raise RefusalError("no_such_seat", color=color)
        if list(seated.values()).count(member) > 1:
            raise ClubRefusalError("member_seated_twice", name=club.name_of(member))
    # A member is credited with their bot's game, so no rival may choose its strength.
    bots = {bot_in_seat(kind) for color, kind in request.seats.items() if parse_color(color) in seated}
    if bots - {None, STAND_IN} and (person not in club.organisers or person in seated.values()):
        raise RefusalError("stand_in_is_fixed")
    names = {parse_color(color).value: name for color, name in request.names.items()}
    names |= {color.value: if_visible(club.name_of(member)) for color, member in seated.items()}
    return replace(request, names=names, club=ClubTie(club.id, club.name, seated, started_by=person), via=by)


def check_room_for(new_games: int, games: int, policy: ClubPolicy) -> None:
    if games + new_games > policy.most_games:
        raise ClubRefusalError("club_games_full", limit=policy.most_games)


def sit(
    club: Club,
    by: str,
    table: Table,
    members: Sequence[str] | None,
    token_hash: str,
    context: Context,
    contribution: str | None = None,
) -> Decision:
    """Give a game's token the seats of these members, or of the sender. Earlier devices keep them too."""
    person, people, tie = club.checked_person(by), context.access.people, _tie_of(club, table)
    if _is_on_board(club, table):
        raise ClubRefusalError("table_is_on_board")
    is_host = person in (people.host, club.known(people.host))
    may_host = is_host or person in club.organisers
    seats = _seats_of(club, table)
    has_free_seat = any(color not in tie.members for color in table.open_seats)
    if members is not None:
        wanted = list(dict.fromkeys(map(club.checked_member, members)))
    else:
        has_place = person in seats.values() or has_free_seat or not may_host
        wanted = [person] if club.is_member(person) and has_place else []
    is_at_table = person in wanted or person in seats.values()
    for member in wanted:
        if not club.may_play_for(person, member, has_started_it=False, is_at_table=is_at_table):
            if not club.is_admitted(person):
                raise ClubRefusalError("not_admitted")
            raise ClubRefusalError("only_organiser")
        if member not in seats.values():
            club.check_may_seat(person, [member])
    events: list[Event] = []
    for member in wanted:
        for event in _seating(club, table, member, token_hash, contribution, context.now):
            events.append(event)
            table = apply(table, event)
    # Whoever started a game at one screen carries all of it to their next device.
    colors = table.seats if is_host and not table.is_room else _colors_of(club, table, wanted)
    held = [each for each in (*(table.seats[c].person for c in colors), is_host and people.host) if each]
    if not (held or may_host):
        raise RefusalError("only_players")
    if events and context.policy.is_at_limit(table):
        raise RefusalError("event_limit", limit=context.policy.most_events)
    known = people.devices.get(token_hash)
    device = (known or Device(via=by)).plus(*held)
    if device == known:
        return Decision(events)
    return Decision(events, replace(people, devices=devices.with_device(people.devices, token_hash, device)))


def call(club: Club, table: Table, now: float) -> list[Event]:
    """Stop a game where it stands."""
    _tie_of(club, table)
    return [] if table.status == "over" else [Ended(at=now)]


def excuse(club: Club, table: Table, member: str, now: float) -> list[Event]:
    """A bot plays on for a member who has left. In a lobby that no draw made, their seat is opened."""
    color = next(iter(_colors_of(club, table, [member])), None)
    if color is None or table.status == "over" or table.seats[color].bot or _is_on_board(club, table):
        return []
    seat = table.seats[color]._replace(bot=STAND_IN)
    if table.is_room and table.status == "waiting" and not table.is_drawn:
        seat = Seat("open")
    return lobby.and_start_if_ready(table, SeatChanged(at=now, color=color, seat=seat), by="")


def _seating(
    club: Club, table: Table, member: str, token_hash: str, contribution: str | None, now: float
) -> list[Event]:
    """What it takes for a member to be sitting: nothing, the open seat that is kept for them, or any."""
    tie, name = _tie_of(club, table), club.name_of(member)
    color, enrolled = next(iter(_colors_of(club, table, [member])), None), list[Event]()
    if color is None:
        color = next((color for color in table.open_seats if color not in tie.members), None)
        if color is None:
            raise ClubRefusalError("not_at_this_table", name=name)
        enrolled = [Enrolled(at=now, club=replace(tie, members={**tie.members, color: member}))]
    if color not in table.open_seats:
        return []
    check_waiting(table)
    joined = Joined(
        at=now,
        color=color,
        name=if_visible(name),
        token_hash=token_hash,
        contribution=lobby.checked_contribution(table, token_hash, contribution),
        person=f"member {member}",
    )
    return [*enrolled, *lobby.and_start_if_ready(table, joined, token_hash)]


def _seats_of(club: Club, table: Table) -> dict[Color, str]:
    seated = {color: club.known(member) for color, member in _tie_of(club, table).members.items()}
    return {color: member for color, member in seated.items() if member and table.seats[color].kind != "bot"}


def _colors_of(club: Club, table: Table, members: Sequence[str]) -> list[Color]:
    return [color for color, member in _seats_of(club, table).items() if member in members]


def _is_on_board(club: Club, table: Table) -> bool:
    evening = club.evening
    return bool(evening and evening.on_boards and table.club and table.club.evening == evening.number)


def _tie_of(club: Club, table: Table) -> ClubTie:
    if table.club is None or table.club.id != club.id:
        raise ClubRefusalError("no_such_club_game")
    return table.club
