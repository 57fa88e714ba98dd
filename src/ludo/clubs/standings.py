"""What a club's results add up to. A tally takes them in order, so one that was kept can be carried on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ludo.clubs import points, ratings
from ludo.clubs.club import Club
from ludo.clubs.ratings import Skill
from ludo.clubs.results import Outcome, Result, SeatOutcome, counts, members_in

Meeting = Literal["ahead", "level", "behind", "partner"]

PROVISIONAL_GAMES = 10
# Raise it with any change to what a tally holds, or to how it counts.
_TALLY_FORMAT = 3


@dataclass(slots=True)
class Form:
    """`luck` and `cost` are sums over the `reviewed` games."""

    skill: Skill = field(default_factory=Skill)
    games: int = 0
    wins: int = 0
    reviewed: int = 0
    luck: float = 0
    cost: float = 0
    points: float = 0  # without the corrections


@dataclass(slots=True)
class Tally:
    """Of the present season. Each season begins from nothing."""

    version: int = 0  # the club's, up to which it has counted
    games: int = 0
    forms: dict[str, Form] = field(default_factory=dict)
    bots: dict[str, Skill] = field(
        default_factory=dict
    )  # rated too, so that beating `random` is worth little
    earlier: dict[int, "Tally"] = field(default_factory=dict)  # by season

    def of_season(self, club: Club, number: int) -> "Tally":
        return self if number == len(club.seasons) else self.earlier.get(number) or Tally()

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
    finished = [result for result in results if 0 < (result.finished or 0) <= version]
    for result in sorted(finished, key=lambda result: result.finished or 0):
        number, members = club.season_at(result.outcome.at), members_in(club, result.outcome)
        season = tally if number == len(club.seasons) else tally.earlier.setdefault(number, Tally())
        if result.finished in new and _gives_points(club, result):
            placed = points.placings(result.outcome)
            for member, seat in members.items():
                season.forms.setdefault(member, Form()).points += float(placed[seat.color].points)
        if not counts(club, result):
            continue
        if result.finished in new:
            _add_game(season, result.outcome, members)
            for member in members.keys() & histories.keys() if season is tally else ():
                _add_history(histories[member], member, members, result.outcome.at, tally)
        if result.review and result.changed in new:
            for member, seat in members.items():
                form, verdict = season.forms[member], result.review[seat.color]
                form.reviewed += 1
                form.luck += verdict.luck
                form.cost += verdict.cost
    tally.version = max(tally.version, version)


def _gives_points(club: Club, result: Result) -> bool:
    """A tournament's table gives the season what it gives the tournament."""
    if result.outcome.round is None:
        return counts(club, result)
    return not (result.outcome.is_final or points.is_void(club, result))


def corrected_points(club: Club, season: int) -> dict[str, float]:
    """What the corrections in a season's tournaments add up to, by member."""
    sums: dict[str, float] = {}
    for each in club.corrections:
        if club.season_at(club.evening_times[each.evening - 1]) == season:
            member = club.now_known_as(each.member)
            sums[member] = sums.get(member, 0) + each.points
    return sums


def ranked(club: Club, tally: Tally, members: Iterable[str] | None = None) -> list[str]:
    """These members or the present ones, best first. Those who have not played come last."""

    def merit(member: str) -> tuple[bool, float, int, int]:
        form = tally.form_of(member)
        return form.games > 0, form.skill.rating, form.wins, form.games

    return sorted(club.roll if members is None else members, key=merit, reverse=True)


def _add_game(tally: Tally, outcome: Outcome, members: dict[str, SeatOutcome]) -> None:
    tally.games += 1
    forms = {seat.color: tally.forms.setdefault(member, Form()) for member, seat in members.items()}
    by_side: dict[int, list[SeatOutcome]] = {}
    for seat in outcome.contenders:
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
