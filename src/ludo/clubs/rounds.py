"""Running an evening: its start, each round's tables, who comes and goes, and its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from ludo.clubs import draw, points
from ludo.clubs.club import Club
from ludo.clubs.evening import LEAST_ENTRANTS, MOST_ENTRANTS, DrawnTable, Evening, Grouping, Round
from ludo.clubs.points import Results
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.color import COLORS
from ludo.core.rules import Rules, check_players
from ludo.tables.events import Created
from ludo.tables.table import STAND_IN, ClubTie, Seat, clockwise


@dataclass(frozen=True, slots=True)
class NewEvening:
    members: Sequence[str]
    rounds: int
    rules: str = "classic"
    table_size: int = 4
    has_final: bool = False
    turn_seconds: int | None = None
    on_boards: bool = False


class Drawing(NamedTuple):
    """What a draw needs from outside."""

    now: float
    chance: Random
    new_game_id: Callable[[], str]


def begin(club: Club, by: str, request: NewEvening, drawing: Drawing) -> Club:
    """With its first round drawn."""
    club.check_organiser(by)
    if club.running_evening:
        raise ClubRefusalError("evening_is_running")
    entrants = list(dict.fromkeys(map(club.checked_member, request.members)))
    if not LEAST_ENTRANTS <= len(entrants) <= MOST_ENTRANTS:
        raise ClubRefusalError("entrant_count", least=LEAST_ENTRANTS, most=MOST_ENTRANTS)
    _check_admitted(club, entrants)
    rules = Rules(request.rules)
    check_players(rules, COLORS[: request.table_size])
    drawing.chance.shuffle(entrants)
    evening = Evening(
        number=len(club.evening_times) + 1,
        at=drawing.now,
        rules=str(rules),
        round_count=request.rounds,
        table_size=request.table_size,
        has_final=request.has_final,
        turn_seconds=request.turn_seconds,
        entrants=tuple(entrants),
        on_boards=request.on_boards,
    )
    return replace(
        club,
        evening=_with_round(evening, drawing),
        evening_times=(*club.evening_times, drawing.now),
        projected="tournament",
    )


def is_due(club: Club, by: str, after: int) -> bool:
    """Whether the step after so many rounds is still to take, as it is not on a second tap."""
    club.check_organiser(by)
    evening = latest(club)
    if evening.is_over or len(evening.rounds) != after:
        return False
    if evening.next_step != "end" and len(evening.present) < 2:
        raise ClubRefusalError("too_few_present")
    return True


def go_on(club: Club, by: str, after: int, results: Results, drawing: Drawing) -> Club:
    """Draw the next round or the final, or after the last end the evening."""
    if not is_due(club, by, after):
        return club
    evening = latest(club)
    if evening.next_step == "end":
        return end(club, by, results)
    _check_all_finished(club, evening, results)
    if evening.next_step == "round":
        return replace(club, evening=_with_round(evening, drawing), projected="tournament")
    best = [
        entry.member for entry in points.ranking(club, evening, results) if entry.member not in evening.left
    ]
    finalists = (tuple(best[: evening.table_size]),)
    return replace(club, evening=_seated(evening, finalists, drawing, is_final=True), projected="tournament")


def end(club: Club, by: str, results: Results) -> Club:
    club.check_organiser(by)
    evening = latest(club)
    _check_all_finished(club, evening, results)
    return replace(club, evening=replace(evening, is_over=True, plan=()))


def set_presence(club: Club, by: str, member: str, *, is_present: bool) -> Club:
    """It tells from the next draw on. Whoever leaves keeps their points, and may come back."""
    member, evening = club.checked_own(by, member), latest(club)
    if evening.is_over:
        raise ClubRefusalError("evening_is_over")
    if is_present == (member in evening.present):
        return club
    if is_present:
        _check_admitted(club, [member])
    if is_present and len(evening.present) >= MOST_ENTRANTS:
        raise ClubRefusalError("evening_full", limit=MOST_ENTRANTS)
    if member in evening.entrants:
        return replace(club, evening=replace(evening, left=evening.left ^ {member}))
    return replace(club, evening=replace(evening, entrants=(*evening.entrants, member)))


def latest(club: Club) -> Evening:
    if club.evening is None:
        raise ClubRefusalError("no_such_evening")
    return club.evening


def new_tables(before: Club, club: Club) -> dict[str, Created]:
    """The first event of each game that a change has drawn. No seat is open, so its id gives none."""
    evening = club.evening
    if evening is None or (before.evening and before.evening.current_tables == evening.current_tables):
        return {}
    drawn = evening.rounds[-1]
    spare = dict.fromkeys(COLORS[: evening.least_seats], Seat("bot", bot=STAND_IN))
    return {
        table.game: Created(
            at=drawn.at,
            is_room=True,
            is_rematch=False,
            own_dice=False,
            turn_seconds=evening.turn_seconds,
            coach=False,
            rules=evening.rules,
            seats=clockwise(spare | {c: Seat("human", club.name_of(m)) for c, m in table.members.items()}),
            record=None,
            club=ClubTie(
                club.id, club.name, table.members, evening.number, len(evening.rounds), drawn.is_final
            ),
        )
        for table in drawn.tables
    }


def _check_admitted(club: Club, entrants: list[str]) -> None:
    for member in entrants:
        if not club.is_admitted(member):
            raise ClubRefusalError("member_not_admitted", name=club.name_of(member))


def _check_all_finished(club: Club, evening: Evening, results: Results) -> None:
    if points.tables_in_play(club, evening, results):
        raise ClubRefusalError("tables_in_play")


def _with_round(evening: Evening, drawing: Drawing) -> Evening:
    plan = evening.plan
    if not plan or {member for table in plan[0] for member in table} != {*evening.present}:
        earlier = [tuple(tuple(table.members.values()) for table in each.tables) for each in evening.rounds]
        to_come = evening.round_count - len(earlier)
        plan = draw.plan(evening.present, evening.table_size, to_come, earlier, drawing.chance)
    return _seated(replace(evening, plan=plan[1:]), plan[0], drawing, is_final=False)


def _seated(evening: Evening, grouping: Grouping, drawing: Drawing, *, is_final: bool) -> Evening:
    earlier = [table.members for each in evening.rounds for table in each.tables]
    seats, chance = evening.least_seats, drawing.chance
    teams = draw.teams_for([grouping, *evening.plan], seats, earlier, chance) if seats else []
    tables = tuple(
        DrawnTable(
            drawing.new_game_id(), draw.colors_for(table, seats or len(table), earlier, chance, paired)
        )
        for table, paired in zip_longest(grouping, teams)
    )
    return replace(evening, rounds=(*evening.rounds, Round(drawing.now, is_final, tables)))
