"""What an organiser enters: the results of games on real boards, and corrections to a tournament's points.

A table's result is stored under its game's id, in place of that game's own, so the two never both count.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludo.clubs.club import Club, Correction, Signature
from ludo.clubs.evening import DrawnTable, Evening
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Entered, Outcome, Result, SeatOutcome, sides_of
from ludo.core.color import COLORS, Color
from ludo.core.rules import Rules
from ludo.tables.refusals import optional_name

MOST_CORRECTIONS = 2000
_LEAST_PLAYERS = 2

# A player, or two partners, and their place. A guest is None.
Side = tuple[Sequence[str | None], int]


class Decided(NamedTuple):
    """A club, and the entered results, by game, that are stored together with it."""

    club: Club
    entered: Mapping[str, Outcome]


def game_outcome(club: Club, sides: Sequence[Side], before: Result | None, now: float) -> Outcome:
    """Of a game outside any tournament. Its colours only tell the seats apart."""
    if before and (before.outcome.entered is None or before.outcome.round is not None):
        raise ClubRefusalError("result_not_entered")
    players = [(member, side, place) for side, (members, place) in enumerate(sides) for member in members]
    if not _LEAST_PLAYERS <= len(players) <= len(COLORS):
        raise ClubRefusalError("result_player_count", least=_LEAST_PLAYERS, most=len(COLORS))
    if {len(members) for members, _ in sides} not in ({1}, {2}):
        raise ClubRefusalError("result_uneven_teams")
    # Someone who has left the club since can stay in a result that is corrected.
    earlier = {club.known(seat.member) for seat in before.outcome.seats} if before else set()
    seats: list[SeatOutcome] = []
    for color, (given, side, place) in zip(COLORS, players, strict=False):
        member = given if given is None or given in earlier else club.checked_member(given)
        if member and any(seat.member == member for seat in seats):
            raise ClubRefusalError("member_seated_twice", name=club.name_of(member))
        seats.append(SeatOutcome(color, member, None, side, place, progress=0))
    if not any(seat.member for seat in seats):
        raise ClubRefusalError("no_members_seated")
    outcome = _outcome(before.outcome.at if before else now, "classic", seats)
    if not outcome.has_winner:
        raise ClubRefusalError("result_needs_winner")
    return outcome


def table_outcome(evening: Evening, game: str, places: Mapping[Color, int | None]) -> Outcome:
    """`places` has each seat, with None for an absence. Whoever plays a spare seat of a team is a guest."""
    found = [
        (number, drawn, table)
        for number, drawn in enumerate(evening.rounds, start=1)
        for table in drawn.tables
        if table.game == game
    ]
    if not found:
        raise ClubRefusalError("no_such_club_game")
    number, drawn, table = found[0]
    side_of = sides_at(evening, table)
    if places.keys() != side_of.keys():
        raise ClubRefusalError("result_needs_seats")
    seats = []
    for color, side in side_of.items():
        given = {place for each, place in places.items() if side_of[each] == side and place is not None}
        if len(given) > 1:
            raise ClubRefusalError("result_parts_partners")
        seat = SeatOutcome(color, table.members.get(color), None, side, min(given, default=0), progress=0)
        seats.append(replace(seat, is_absent=places[color] is None))
    outcome = _outcome(drawn.at, evening.rules, seats)
    return replace(outcome, evening=evening.number, round=number, is_final=drawn.is_final)


def sides_at(evening: Evening, table: DrawnTable) -> dict[Color, int]:
    colors = [color for color in COLORS if color in (*table.members, *COLORS[: evening.least_seats])]
    return sides_of(Rules(evening.rules), colors)


def _outcome(at: float, rules: str, seats: Sequence[SeatOutcome]) -> Outcome:
    """Places are numbered afresh, as 1, 2, 2, 4. A side of which nobody came has none, and comes last."""
    places = {seat.side: seat.place for seat in seats if not seat.is_absent}

    def place_of(side: int) -> int:
        return 1 + sum(side not in places or other < places[side] for other in places.values())

    placed = tuple(replace(seat, place=place_of(seat.side)) for seat in seats)
    return Outcome("over", at, rules, placed, has_winner=len({*places.values()}) > 1, helped=())


def takes_result(club: Club, before: Result | None) -> bool:
    """A win on screen gives way to an entered result only once it has been struck."""
    return (
        before is None
        or before.outcome.entered is not None
        or not before.outcome.has_winner
        or before.game in club.struck
    )


def enter(
    club: Club, signature: Signature, game: str, outcome: Outcome, before: Result | None, revision: int | None
) -> Decided:
    """`revision` is that of the entered result that the sender saw, or 0. The same result changes nothing."""
    if not takes_result(club, before):
        raise ClubRefusalError("table_was_played")
    earlier = before.outcome.entered if before else None
    if (
        before
        and earlier
        and not earlier.is_withdrawn
        and before.outcome == replace(outcome, entered=earlier)
    ):
        return Decided(club, {})
    if revision not in (None, earlier.revision if earlier else 0):
        raise ClubRefusalError("result_has_changed")
    entered = Entered(earlier.first, signature, earlier.revision + 1) if earlier else Entered(signature)
    if before and (before.outcome.has_started or game in club.struck):
        club = replace(club, struck=club.struck - {game}, recounts=club.recounts + 1)
    return Decided(club, {game: replace(outcome, entered=entered)})


def withdraw(club: Club, signature: Signature, before: Result | None, revision: int) -> Decided:
    """It stays in the list, and counts again if it is entered again."""
    if before is None or (earlier := before.outcome.entered) is None:
        raise ClubRefusalError("result_not_entered")
    if earlier.is_withdrawn:
        return Decided(club, {})
    if revision != earlier.revision:
        raise ClubRefusalError("result_has_changed")
    entered = Entered(earlier.first, signature, earlier.revision + 1, is_withdrawn=True)
    withdrawn = replace(before.outcome, entered=entered)
    return Decided(replace(club, recounts=club.recounts + 1), {before.game: withdrawn})


def correct_points(
    club: Club, signature: Signature, evening: Evening, member: str, points: float, reason: str | None
) -> Club:
    """It takes the place of the member's earlier correction in that tournament, which 0 only removes."""
    known = club.known(member)
    if known is None:
        raise ClubRefusalError("no_such_member")
    if known not in map(club.now_known_as, evening.entrants):
        raise ClubRefusalError("not_in_evening", name=club.name_of(known))
    made = Correction(evening.number, known, round(points, 2), optional_name(reason), signature)
    others = tuple(
        each
        for each in club.corrections
        if (each.evening, club.now_known_as(each.member)) != (evening.number, known)
    )
    if made.points and len(others) >= MOST_CORRECTIONS:
        raise ClubRefusalError("too_many_corrections", limit=MOST_CORRECTIONS)
    return replace(club, corrections=(*others, made) if made.points else others)
