"""An evening's points and ranking, from its tables' outcomes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from ludo.clubs.club import Club, Correction
from ludo.clubs.evening import DrawnTable, Evening, Round
from ludo.clubs.protocol import TieBreak
from ludo.clubs.results import Outcome, Result, SeatOutcome, members_in
from ludo.core.color import Color

FIRST_POINTS, LAST_POINTS = 4, 1

TableStatus = Literal["waiting", "playing", "over", "called", "void"]
Results = Mapping[str, Result]  # by game

# What each part of `Entry.merit` is called, where it decides.
_DECIDERS: tuple[TieBreak | None, ...] = ("final", None, "wins", "opponents", "progress", "lot")


class Placing(NamedTuple):
    place: int
    points: Fraction


class _Played(NamedTuple):
    outcome: Outcome
    seat: SeatOutcome
    placing: Placing


@dataclass
class Entry:
    member: str
    lot: int
    points: Fraction = Fraction(0)
    wins: int = 0
    games: int = 0
    progresses: list[float] = field(default_factory=list)  # in each of those, where it is known for all
    rivals: list["Entry"] = field(default_factory=list, repr=False, compare=False)
    final_place: int | None = None

    @property
    def opponents(self) -> Fraction:
        return Fraction(sum(rival.points for rival in self.rivals), len(self.rivals) or 1)

    @property
    def progress(self) -> float:
        return round(sum(self.progresses) / (len(self.progresses) or 1), 4)

    @property
    def merit(self) -> tuple[float | Fraction, ...]:
        final = 1 / self.final_place if self.final_place else 0
        return final, self.points, self.wins, self.opponents, self.progress, -self.lot


def status_of(club: Club, table: DrawnTable, results: Results) -> TableStatus:
    if table.game not in results:
        return "void"
    outcome = results[table.game].outcome
    if outcome.status != "over":
        return outcome.status
    if is_void(club, results[table.game]):
        return "void"
    return "called" if outcome.was_ended else "over"


def is_void(club: Club, result: Result) -> bool:
    return result.game in club.struck or result.outcome.is_withdrawn or not result.outcome.has_started


def tables_in_play(club: Club, evening: Evening, results: Results) -> list[DrawnTable]:
    return [
        each for each in evening.current_tables if status_of(club, each, results) in ("waiting", "playing")
    ]


def placings_at(club: Club, table: DrawnTable, results: Results) -> dict[Color, Placing]:
    return (
        placings(results[table.game].outcome) if status_of(club, table, results) in ("over", "called") else {}
    )


def placings(outcome: Outcome) -> dict[Color, Placing]:
    """Those who did not finish go by their progress, and equals share.

    Whoever never came gets no points, but their bot takes a place: losing to it is losing. At a real board
    the table is smaller without them.
    """

    def merit(seat: SeatOutcome) -> tuple[int, float]:
        return -seat.place, seat.progress

    sides = {seat.side: merit(seat) for seat in outcome.contenders}
    step = Fraction(FIRST_POINTS - LAST_POINTS, max(1, len(sides) - 1))
    found = {}
    for seat in outcome.seats:
        ahead = sum(other > merit(seat) for other in sides.values())
        level = sum(other == merit(seat) for other in sides.values()) - 1
        points = FIRST_POINTS - step * (ahead + Fraction(level, 2))
        found[seat.color] = Placing(ahead + 1, Fraction(0) if seat.is_absent else points)
    return found


def ranking(club: Club, evening: Evening, results: Results) -> list[Entry]:
    """Best first. The final gives no points: its places decide the top.

    Members who have been merged are one entry, which takes its best seat of each round.
    """
    entrants = dict.fromkeys(map(club.now_known_as, evening.entrants))
    entries = {member: Entry(member, lot) for lot, member in enumerate(entrants)}
    for correction in corrections_in(club, evening):
        entries[club.now_known_as(correction.member)].points += Fraction(str(correction.points))
    knows_progress = has_progress(evening, results)
    for each_round in evening.rounds:
        for member, (outcome, seat, placing) in _best_seats(club, each_round, results).items():
            entry = entries[member]
            if each_round.is_final:
                entry.final_place = placing.place
                continue
            entry.points += placing.points
            entry.wins += outcome.has_winner and seat.place == 1
            entry.games += 1
            entry.progresses += [seat.progress] * knows_progress
            entry.rivals += [
                entries[rival]
                for rival, rivals_seat in members_in(club, outcome).items()
                if rival != member and rivals_seat.side != seat.side
            ]
    return sorted(entries.values(), key=lambda entry: entry.merit, reverse=True)


def corrections_in(club: Club, evening: Evening) -> list[Correction]:
    return [each for each in club.corrections if each.evening == evening.number]


def has_progress(evening: Evening, results: Results) -> bool:
    """Nobody knows how far the pawns came on a real board, so it settles no tie for anyone."""
    outcomes = (results[game].outcome for game in evening.games if game in results)
    return not (evening.on_boards or any(each.entered and not each.is_withdrawn for each in outcomes))


def _best_seats(club: Club, drawn: Round, results: Results) -> dict[str, _Played]:
    played = [
        (member, _Played(results[table.game].outcome, seat, placed[seat.color]))
        for table in drawn.tables
        if (placed := placings_at(club, table, results))
        for seat in results[table.game].outcome.seats
        if (member := club.known(seat.member)) and not seat.is_absent
    ]
    return dict(sorted(played, key=lambda each: each[1].placing.points))


def tie_break(entry: Entry, following: Entry) -> TieBreak | None:
    """What put one ahead of the next. None if it was their points."""
    parts = zip(_DECIDERS, entry.merit, following.merit, strict=True)
    return next(name for name, own, other in parts if own != other)
