"""Between a club and its tables: whom a new game counts for, and how members come to their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.color import Color, parse_color, seat_players
from ludo.core.names import bot_in_seat, if_visible
from ludo.tables import lobby
from ludo.tables.apply import apply
from ludo.tables.commands import Join
from ludo.tables.events import Ended, Enrolled, Event, Linked, SeatChanged
from ludo.tables.lobby import NewGame
from ludo.tables.refusals import RefusalError
from ludo.tables.table import STAND_IN, ClubTie, Grant, Table
from ludo.tables.waiting import Context


def for_members(club: Club, by: str, request: NewGame, members: Mapping[str, str]) -> NewGame:
    """The same game, tied to the club, with the members' names on their seats."""
    holder = club.holder(by)
    players = seat_players(request.seats)
    seated = {parse_color(color): club.checked_member(member) for color, member in members.items()}
    if not seated:
        raise ClubRefusalError("no_members_seated")
    for color, member in seated.items():
        if color not in players:
            raise RefusalError("no_such_seat", color=color)
        if list(seated.values()).count(member) > 1:
            raise ClubRefusalError("member_seated_twice", name=club.name_of(member))
    # A member is credited with their bot's game, so no rival may choose its strength.
    bots = {bot_in_seat(kind) for color, kind in request.seats.items() if parse_color(color) in seated}
    if bots - {None, STAND_IN} and (not holder.is_organiser or holder.member in seated.values()):
        raise RefusalError("stand_in_is_fixed")
    names = {parse_color(color).value: name for color, name in request.names.items()}
    names |= {color.value: if_visible(club.name_of(member)) for color, member in seated.items()}
    return replace(request, names=names, club=ClubTie(club.id, club.name, seated))


def check_room_for(new_games: int, games: int, policy: ClubPolicy) -> None:
    if games + new_games > policy.most_games:
        raise ClubRefusalError("club_games_full", limit=policy.most_games)


def sit(
    club: Club, by: str, table: Table, members: Sequence[str] | None, token_hash: str, context: Context
) -> list[Event]:
    """Give a game's token the seats of these members, or of the sender. Earlier devices keep them too."""
    holder = club.holder(by)
    own = [holder.member] if holder.member else []
    wanted = own if members is None else list(dict.fromkeys(map(club.checked_member, members)))
    is_at_table = holder.member in wanted or holder.member in _seats_of(club, table)
    for member in wanted:
        if not (member == holder.member or (is_at_table and member not in club.with_devices)):
            club.check_organiser(by)
    events: list[Event] = []
    for member in wanted:
        for event in _seating(club, table, member, token_hash, context):
            events.append(event)
            table = apply(table, event)
    seats = _seats_of(club, table)
    due = Grant(tuple(seats[member] for member in wanted), is_host=holder.is_organiser and table.is_drawn)
    if not due.takes_part:
        raise RefusalError("only_players")
    if (lacking := due.minus(table.grant_of(token_hash))).takes_part:
        events.append(
            Linked(at=context.now, colors=lacking.colors, is_host=lacking.is_host, token_hash=token_hash)
        )
    if events and context.policy.is_at_limit(table):
        raise RefusalError("event_limit", limit=context.policy.most_events)
    return events


def call(club: Club, table: Table, now: float) -> list[Event]:
    """Stop a game where it stands."""
    _tie_of(club, table)
    return [] if table.status == "over" else [Ended(at=now)]


def excuse(club: Club, table: Table, member: str, now: float) -> list[Event]:
    """A bot plays on for a member who has left."""
    color = _seats_of(club, table).get(member)
    if color is None or table.status == "over" or table.seats[color].bot:
        return []
    handed = SeatChanged(at=now, color=color, seat=table.seats[color]._replace(bot=STAND_IN))
    return lobby.and_start_if_ready(table, handed, by="")


def _seating(club: Club, table: Table, member: str, token_hash: str, context: Context) -> list[Event]:
    """What it takes for a member to be sitting: nothing, the open seat that is kept for them, or any."""
    tie, name = _tie_of(club, table), club.name_of(member)
    color, enrolled = _seats_of(club, table).get(member), list[Event]()
    if color is None:
        color = next((color for color in table.open_seats if color not in tie.members), None)
        if color is None:
            raise ClubRefusalError("not_at_this_table", name=name)
        enrolled = [Enrolled(at=context.now, club=replace(tie, members={**tie.members, color: member}))]
    if color not in table.open_seats:
        return []
    return [*enrolled, *lobby.join(table, Join(token_hash, if_visible(name), color), context)]


def _seats_of(club: Club, table: Table) -> dict[str, Color]:
    seated = {color: club.known(member) for color, member in _tie_of(club, table).members.items()}
    return {member: c for c, member in seated.items() if member and table.seats[c].kind != "bot"}


def _tie_of(club: Club, table: Table) -> ClubTie:
    if table.club is None or table.club.id != club.id:
        raise ClubRefusalError("no_such_club_game")
    return table.club
