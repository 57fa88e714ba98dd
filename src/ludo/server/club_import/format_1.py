"""An export of format 1, which holds what the pages showed. What was stored is worked back from that.

It has no id, organisers or settings, and outside tournaments it shows a removed member as it does a guest.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from ludo.clubs.club import Club, Member
from ludo.clubs.evening import DrawnTable, Evening, Round
from ludo.clubs.points import TableStatus
from ludo.clubs.protocol import Mark
from ludo.clubs.results import Outcome, Result, SeatOutcome, Verdict, progress_by_color, sides_of
from ludo.clubs.standings import Tally, count_up_to
from ludo.core.color import Color
from ludo.core.game import Game, places_of
from ludo.core.rules import Rules
from ludo.server.club_import.archive import Archive, reading
from ludo.service import ids

# Each costs a count of all the games, for each round of the search.
_MOST_NAMES_TRIED = 12
_SOME_ENTRY = (-1,)  # a bot moved for someone, but which moves is not known


class _Person(BaseModel):
    member: str
    name: str


class _Standing(_Person):
    rating: int


class _Entrant(_Person):
    has_left: bool


class _TableSeat(BaseModel):
    color: Color
    member: str | None
    is_absent: bool
    place: int | None


class _Table(BaseModel):
    game: str
    status: TableStatus
    seats: list[_TableSeat]


class _Round(BaseModel):
    at: float
    is_final: bool
    tables: list[_Table]


class _Evening(BaseModel):
    number: int
    at: float
    is_over: bool
    rules: str
    round_count: int
    table_size: int
    has_final: bool
    turn_seconds: int | None
    rounds: list[_Round]
    standings: list[_Entrant]


class _Seat(BaseModel):
    color: Color
    member: str | None
    name: str | None
    bot: str | None
    place: int | None
    luck: float | None
    cost: float | None
    has_resigned: bool = False


class _Starter(BaseModel):
    person: str
    name: str | None


class _Game(BaseModel):
    id: str | None
    at: float
    rules: str
    seats: list[_Seat]
    has_winner: bool
    marks: list[Mark]
    is_struck: bool
    counts: bool
    evening: int | None
    round: int | None
    is_final: bool
    is_stored: bool
    record: str | None
    has_started: bool = True
    started_by: _Starter | None = None


class _Export(BaseModel):
    name: str
    created_at: float
    counts_marked: bool
    standings: list[_Standing]
    evenings: list[_Evening]
    games: list[_Game]


def archive_of(parsed: dict[str, Any]) -> Archive:
    with reading(""):
        export = _Export.model_validate(parsed)
    evenings = list(map(_evening, export.evenings))
    tables = {
        table.game: table for each in export.evenings for drawn in each.rounds for table in drawn.tables
    }
    members, results, records, struck = _members(export), list[Result](), {}, set()
    for number, game in enumerate(reversed(export.games), start=1):
        with reading(f"games[{len(export.games) - number}]"):
            results.append(result := _result(game, number, tables.get(game.id or ""), export.counts_marked))
        if game.record is not None:
            records[result.game] = game.record
        if game.is_struck:
            struck.add(result.game)
    organiser = ids.new_member_id()
    club = Club(
        _id_for(export),
        export.name,
        export.created_at,
        "",
        {},
        (organiser,),
        members,
        counts_marked=export.counts_marked,
        struck=frozenset(struck),
        evening=evenings[-1] if evenings else None,
        evening_times=tuple(each.at for each in evenings),
    )
    with reading("standings"):
        club, results = _with_removed_members(club, results, export.standings)
    unfinished = [game for game, table in tables.items() if table.status in ("waiting", "playing")]
    return Archive(club, organiser, False, evenings, unfinished, results, records)


def _id_for(export: _Export) -> str:
    """The same for the same file, so that it cannot be imported twice."""
    known = [export.created_at, export.name, *sorted(row.member for row in export.standings)]
    return ids.derived_id(ids.digest(repr(known)), "club")


def _members(export: _Export) -> dict[str, Member]:
    members = {row.member: Member(row.name) for row in export.standings}
    named = [(row.member, row.name) for each in export.evenings for row in each.standings]
    starters = (game.started_by for game in export.games)
    for member, name in [*named, *((each.person, each.name) for each in starters if each and each.name)]:
        members.setdefault(member, Member(name, is_removed=True))
    return members


def _evening(shown: _Evening) -> Evening:
    def drawn(table: _Table) -> DrawnTable:
        return DrawnTable(table.game, {seat.color: seat.member for seat in table.seats if seat.member})

    return Evening(
        **shown.model_dump(exclude={"rounds", "standings"}),
        entrants=tuple(row.member for row in shown.standings),  # as the lot, this settles ties as they were
        left=frozenset(row.member for row in shown.standings if row.has_left),
        rounds=tuple(Round(each.at, each.is_final, tuple(map(drawn, each.tables))) for each in shown.rounds),
    )


def _result(shown: _Game, number: int, table: _Table | None, counts_marked: bool) -> Result:
    game = Game.from_record(shown.record) if shown.record is not None else None
    seats, marks = _seats(shown, game, table), shown.marks
    has_bot_for_member = any(seat.member and seat.bot for seat in seats)
    outcome = Outcome(
        "over",
        shown.at,
        shown.rules,
        seats,
        has_winner=shown.has_winner,
        has_open_seat=shown.id is None,
        was_ended=not game.is_over if game else (table.status == "called" if table else not shown.has_winner),
        has_undos="undos" in marks,
        has_own_dice="own_dice" in marks,
        is_continued="continued" in marks,
        evening=shown.evening,
        round=shown.round,
        is_final=shown.is_final,
        stood_in=_SOME_ENTRY if "bot" in marks and not has_bot_for_member else (),
        has_started=shown.has_started and (game is not None or not shown.is_stored),
        started_by=shown.started_by.person if shown.started_by else None,
        # Who had help shows only where the game counted in spite of it.
        helped=() if shown.counts and not counts_marked else None,
    )
    hinted = (max(seats, key=lambda seat: seat.place).color,) if "hints" in marks else ()
    verdicts = {
        seat.color: Verdict(seat.luck, seat.cost)
        for seat in shown.seats
        if seat.luck is not None and seat.cost is not None
    }
    review = verdicts if verdicts or not shown.has_winner else None
    return Result(shown.id or ids.new_id(), outcome, number, number, hinted, review, shown.is_stored)


def _seats(shown: _Game, game: Game | None, table: _Table | None) -> tuple[SeatOutcome, ...]:
    side_of = sides_of(Rules(shown.rules), [seat.color for seat in shown.seats])
    drawn = {seat.color: seat for seat in table.seats} if table else {}
    if game:
        places, progress = places_of(game), progress_by_color(game, side_of)
    else:  # A deleted game keeps its order at a tournament's table, but not how far the pawns came.
        places = dict.fromkeys(side_of, 1)
        progress = {color: 1 / (drawn[color].place or 1) if color in drawn else 0 for color in side_of}
    return tuple(
        SeatOutcome(
            seat.color,
            member := seat.member or (drawn[seat.color].member if seat.color in drawn else None),
            seat.name,
            side_of[seat.color],
            seat.place or places[seat.color],
            progress[seat.color],
            seat.bot,
            is_bots_own=seat.color in game.bots if game else bool(seat.bot and not member),
            is_absent=seat.color in drawn and drawn[seat.color].is_absent,
            has_resigned=seat.has_resigned,
        )
        for seat in shown.seats
    )


def _with_removed_members(
    club: Club, results: list[Result], standings: Sequence[_Standing]
) -> tuple[Club, list[Result]]:
    """A member keeps a rating and a guest does not, so the others' ratings tell the two apart.

    This takes names for members', one at a time, for as long as the ratings come closer to the exported ones.
    If they never match, as with the first release's ratings, it takes only the names that tournaments give.
    """
    removed = {each.name: id_ for id_, each in club.members.items() if each.is_removed}
    seats = [seat for result in results for seat in result.outcome.seats]
    seen = Counter(seat.name for seat in seats if seat.name and not seat.member and not seat.is_bots_own)
    candidates = {
        name: removed.get(name) or ids.new_member_id() for name, _ in seen.most_common(_MOST_NAMES_TRIED)
    }

    def supposing(names: Collection[str]) -> tuple[Club, list[Result]]:
        taken = {name: candidates[name] for name in names}
        members = {id_: Member(name, is_removed=True) for name, id_ in taken.items()}
        return replace(club, members={**club.members, **members}), [_seated(each, taken) for each in results]

    def error(names: Collection[str]) -> int:
        count_up_to(len(results), *supposing(names), tally := Tally(), {})
        return sum(abs(round(tally.form_of(row.member).skill.rating) - row.rating) for row in standings)

    chosen = frozenset[str]()
    least = error(chosen) if candidates else 0
    while least:
        errors = {(names := chosen ^ {name}): error(names) for name in candidates}
        if errors[best := min(errors, key=errors.__getitem__)] >= least:
            return supposing(candidates.keys() & removed.keys())
        chosen, least = best, errors[best]
    return supposing(chosen)


def _seated(result: Result, members: Mapping[str, str]) -> Result:
    seats = tuple(
        seat if seat.member or seat.is_bots_own else replace(seat, member=members.get(seat.name or ""))
        for seat in result.outcome.seats
    )
    return result._replace(outcome=replace(result.outcome, seats=seats))
