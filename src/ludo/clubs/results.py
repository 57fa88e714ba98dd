"""A club's game as it is stored, and whether and for whom it counts."""

from collections.abc import Mapping
from typing import NamedTuple

from ludo.clubs.club import Club
from ludo.clubs.outcome import Outcome, SeatOutcome
from ludo.clubs.protocol import Mark
from ludo.core.color import Color


class Verdict(NamedTuple):
    """The coach's, on one player's game, in chances of winning."""

    luck: float
    cost: float


class Result(NamedTuple):
    game: str
    outcome: Outcome
    # The club's version when the game ended, which orders the results, and when this last changed.
    finished: int | None
    changed: int
    hinted: bool = False
    review: Mapping[Color, Verdict] | None = None
    is_stored: bool = True

    @property
    def marks(self) -> list[Mark]:
        outcome = self.outcome
        found: dict[Mark, bool] = {
            "undos": outcome.has_undos,
            "hints": self.hinted,
            "own_dice": outcome.has_own_dice,
            "continued": outcome.is_continued,
            "bot": bool(outcome.stood_in) or any(seat.member and seat.bot for seat in outcome.seats),
        }
        return [mark for mark, applies in found.items() if applies]


def counts(club: Club, result: Result) -> bool:
    return (
        result.outcome.has_winner
        and result.game not in club.struck
        and (club.counts_marked or not result.marks)
        and any(club.known(seat.member) and not seat.is_absent for seat in result.outcome.seats)
    )


def members_in(club: Club, outcome: Outcome) -> dict[str, SeatOutcome]:
    """Those who played. One who has two seats, since a merge, is counted in the better."""
    seats: dict[str, SeatOutcome] = {}
    for seat in sorted(outcome.seats, key=lambda seat: seat.place):
        if (member := club.known(seat.member)) and not seat.is_absent:
            seats.setdefault(member, seat)
    return seats
