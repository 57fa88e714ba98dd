"""An evening's points and ranking, from its tables' outcomes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from ludo.clubs.club import Club
from ludo.clubs.evening import DrawnTable, Evening
from ludo.clubs.protocol import TieBreak
from ludo.clubs.results import Result
from ludo.core.color import Color
from ludo.tables.outcome import Outcome, SeatOutcome

FIRST_POINTS, LAST_POINTS = 4, 1

TableStatus = Literal["waiting", "playing", "over", "called", "void"]
Results = Mapping[str, Result]  # by game

# What each part of `Entry.merit` is called, where it decides.
_DECIDERS: tuple[TieBreak | None, ...] = ("final", None, "wins", "opponents", "progress", "lot")


class Placing(NamedTuple):
    place: int
    points: Fraction


@dataclass
class Entry:
    member: str
    lot: int
    points: Fraction = Fraction(0)
    wins: int = 0
    progresses: list[float] = field(default_factory=list)  # in each game that they played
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
    return "void" if table.game in club.struck else "called" if outcome.was_ended else "over"


def tables_in_play(club: Club, evening: Evening, results: Results) -> list[DrawnTable]:
    return [
        each for each in evening.current_tables if status_of(club, each, results) in ("waiting", "playing")
    ]


def placings_at(club: Club, table: DrawnTable, results: Results) -> dict[Color, Placing]:
    return (
        placings(results[table.game].outcome) if status_of(club, table, results) in ("over", "called") else {}
    )


def placings(outcome: Outcome) -> dict[Color, Placing]:
    """Those who did not finish go by their progress, and equals share. Whoever never came is last, with 0."""

    def merit(seat: SeatOutcome) -> tuple[int, float]:
        return -seat.place, seat.progress

    came = [seat for seat in outcome.seats if not seat.is_absent]
    sides = {seat.side: merit(seat) for seat in came}
    step = Fraction(FIRST_POINTS - LAST_POINTS, len({seat.side for seat in outcome.seats}) - 1)
    found = {seat.color: Placing(len(sides) + 1, Fraction(0)) for seat in outcome.seats}
    for seat in came:
        ahead = sum(other > merit(seat) for other in sides.values())
        level = sum(other == merit(seat) for other in sides.values()) - 1
        found[seat.color] = Placing(ahead + 1, FIRST_POINTS - step * (ahead + Fraction(level, 2)))
    return found


def ranking(club: Club, evening: Evening, results: Results) -> list[Entry]:
    """Best first. The final gives no points: its places decide the top."""
    entries = {member: Entry(member, lot) for lot, member in enumerate(evening.entrants)}
    for each_round in evening.rounds:
        for table in each_round.tables:
            if not (placed := placings_at(club, table, results)):
                continue
            outcome = results[table.game].outcome
            came = [
                (entries[seat.member], seat) for seat in outcome.seats if seat.member and not seat.is_absent
            ]
            for entry, seat in came:
                place, points = placed[seat.color]
                if each_round.is_final:
                    entry.final_place = place
                    continue
                entry.points += points
                entry.wins += outcome.has_winner and place == 1
                entry.progresses.append(seat.progress)
                entry.rivals += [rival for rival, rivals_seat in came if rivals_seat.side != seat.side]
    return sorted(entries.values(), key=lambda entry: entry.merit, reverse=True)


def tie_break(entry: Entry, following: Entry) -> TieBreak | None:
    """What put one ahead of the next. None if it was their points."""
    parts = zip(_DECIDERS, entry.merit, following.merit, strict=True)
    return next(name for name, own, other in parts if own != other)
