"""What a club's results add up to. A tally takes them in order, so one that was kept can be carried on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ludo.clubs import ratings
from ludo.clubs.club import Club
from ludo.clubs.ratings import Skill
from ludo.clubs.results import Outcome, Result, SeatOutcome, counts, members_in

Meeting = Literal["ahead", "level", "behind", "partner"]

PROVISIONAL_GAMES = 10
# Raise it with any change to what a tally holds, or to how it counts.
_TALLY_FORMAT = 2


@dataclass(slots=True)
class Form:
    """`luck` and `cost` are sums over the `reviewed` games."""

    skill: Skill = field(default_factory=Skill)
    games: int = 0
    wins: int = 0
    reviewed: int = 0
    luck: float = 0
    cost: float = 0


@dataclass(slots=True)
class Tally:
    version: int = 0  # the club's, up to which it has counted
    games: int = 0
    forms: dict[str, Form] = field(default_factory=dict)
    bots: dict[str, Skill] = field(
        default_factory=dict
    )  # rated too, so that beating `random` is worth little

    def form_of(self, member: str) -> Form:
        return self.forms.get(member) or Form()


@dataclass(slots=True)
class History:
    """What only a member's own page needs. All of them together are far larger than the tally."""

    # When each of their games began, and their rating after it.
    ratings: list[tuple[int, int]] = field(default_factory=list)
    # How often they stood so to each other member.
    meetings: dict[Meeting, dict[str, int]] = field(default_factory=dict)


def basis_of(club: Club) -> str:
    """A kept tally may be carried on for as long as this stays the same."""
    return f"{_TALLY_FORMAT} {ratings.METHOD} {club.recounts}"


def count_up_to(
    version: int, club: Club, results: Iterable[Result], tally: Tally, histories: Mapping[str, History]
) -> None:
    """Add each end of a game, and each review, that came after the tally's version and by this one.

    `histories` has the members for whom one is wanted.
    """
    new = range(tally.version + 1, version + 1)
    counted = [result for result in results if 0 < (result.finished or 0) <= version and counts(club, result)]
    for result in sorted(counted, key=lambda result: result.finished or 0):
        members = members_in(club, result.outcome)
        if result.finished in new:
            _add_game(tally, result.outcome, members)
            for member in members.keys() & histories.keys():
                _add_history(histories[member], member, members, result.outcome.at, tally)
        if result.review and result.changed in new:
            for member, seat in members.items():
                form, verdict = tally.forms[member], result.review[seat.color]
                form.reviewed += 1
                form.luck += verdict.luck
                form.cost += verdict.cost
    tally.version = max(tally.version, version)


def ranked(club: Club, tally: Tally) -> list[str]:
    """The present members, best first. Those who have not played come last."""

    def merit(member: str) -> tuple[bool, float, int, int]:
        form = tally.form_of(member)
        return form.games > 0, form.skill.rating, form.wins, form.games

    return sorted(club.roll, key=merit, reverse=True)


def _add_game(tally: Tally, outcome: Outcome, members: dict[str, SeatOutcome]) -> None:
    tally.games += 1
    forms = {seat.color: tally.forms.setdefault(member, Form()) for member, seat in members.items()}
    by_side: dict[int, list[SeatOutcome]] = {}
    for seat in outcome.seats:
        by_side.setdefault(seat.side, []).append(seat)
    sides = list(by_side.values())
    # A guest is anyone, and so is taken for a newcomer each time.
    skills = {
        seat.color: forms[seat.color].skill
        if seat.color in forms
        else tally.bots.get(seat.bot or "", Skill())
        for seat in outcome.seats
    }
    after = ratings.rated(
        [[skills[seat.color] for seat in side] for side in sides], [side[0].place for side in sides]
    )
    for side, new_skills in zip(sides, after, strict=True):
        for seat, skill in zip(side, new_skills, strict=True):
            if form := forms.get(seat.color):
                form.skill = skill
                form.games += 1
                form.wins += seat.place == 1
            elif seat.bot:  # which may hold several seats, and takes the change of each
                rating = tally.bots.get(seat.bot, Skill()).rating + skill.rating - skills[seat.color].rating
                tally.bots[seat.bot] = Skill(rating, skill.doubt)


def _add_history(
    history: History, member: str, members: dict[str, SeatOutcome], at: float, tally: Tally
) -> None:
    history.ratings.append((int(at), round(tally.forms[member].skill.rating)))
    for other in members.keys() - {member}:
        times = history.meetings.setdefault(_meeting(members[member], members[other]), {})
        times[other] = times.get(other, 0) + 1


def _meeting(own: SeatOutcome, other: SeatOutcome) -> Meeting:
    if own.place != other.place:
        return "ahead" if own.place < other.place else "behind"
    return "partner" if own.side == other.side else "level"
