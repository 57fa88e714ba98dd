"""A club's game: its outcome, which is stored beside its events and outlives them, and for whom it counts.

Every stored outcome must always load: a new field needs a default, and no field is ever renamed.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ludo.clubs.club import Club, Signature
from ludo.clubs.protocol import Mark
from ludo.core.boards.board import progress_of
from ludo.core.color import SEAT, Color
from ludo.core.engine.sides import partner_of
from ludo.core.game import Game, places_of, switches_in
from ludo.core.records.record import write_record
from ludo.core.rules import Rules, switches_of
from ludo.tables import events
from ludo.tables.apply import Step
from ludo.tables.table import Status, Table


@dataclass(frozen=True, slots=True)
class SeatOutcome:
    color: Color
    member: str | None
    name: str | None
    side: int  # partners share it, and their place and progress
    place: int  # those who have not finished share the next after those who have, and resigners come last
    progress: float  # the share of the way to winning
    bot: str | None = None
    is_bots_own: bool = False  # as against a person's seat that was handed to it
    is_absent: bool = False  # its person has not come
    has_resigned: bool = False


@dataclass(frozen=True, slots=True)
class Entered:
    """Who gave the result of a game on a real board, and who last corrected or withdrew it."""

    first: Signature
    last: Signature | None = None
    revision: int = 1
    is_withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    at: float
    rules: str
    seats: tuple[SeatOutcome, ...]
    has_winner: bool = False
    has_open_seat: bool = False
    was_ended: bool = False
    has_undos: bool = False
    has_own_dice: bool = False
    is_continued: bool = False
    evening: int | None = None
    round: int | None = None
    is_final: bool = False
    stood_in: tuple[int, ...] = ()
    has_started: bool = True
    started_by: str | None = None
    helped: tuple[Color, ...] | None = None  # by an undo or a stand-in; None where nobody noted who
    entered: Entered | None = None

    @property
    def is_withdrawn(self) -> bool:
        return self.entered is not None and self.entered.is_withdrawn

    @property
    def contenders(self) -> list[SeatOutcome]:
        """On screen a bot plays for whoever never came. At a real board only a partner can."""
        playing = {seat.side for seat in self.seats if not (self.entered and seat.is_absent)}
        return [seat for seat in self.seats if seat.side in playing]


class Report(NamedTuple):
    """What a write tells the club of one of its games."""

    club_id: str
    outcome: Outcome
    record: str | None  # once it is over, if it ever began


def reports_of(steps: Iterable[Step]) -> dict[str, Report]:
    """By game, for those whose outcome these steps may change."""
    changed = {step.table.id: step.table for step in steps if step.table.club and _is_news(step)}
    return {game: _report_of(table) for game, table in changed.items()}


def _is_news(step: Step) -> bool:
    """An outcome never changes after the step that ends the game."""
    if step.table.status == "over":
        return isinstance(step.event, events.Moved | events.Resigned | events.Ended | events.Enrolled)
    return not isinstance(
        step.event, events.Rolled | events.Moved | events.TimedOut | events.Linked | events.EndOffered
    )


def _report_of(table: Table) -> Report:
    assert table.club is not None
    record = write_record(table.record()) if table.status == "over" and table.game else None
    return Report(table.club.id, outcome_of(table), record)


def outcome_of(table: Table) -> Outcome:
    assert table.club is not None
    return Outcome(
        status=table.status,
        at=table.created_at,
        rules=str(table.rules),
        seats=_seats(table),
        has_winner=bool(table.winners),
        has_open_seat=bool(table.open_seats),
        was_ended=table.ended,
        has_undos=table.undos > 0,
        has_own_dice=table.own_dice or bool(table.own_rolls),
        is_continued=table.continued is not None,
        evening=table.club.evening,
        round=table.club.round,
        is_final=table.club.is_final,
        stood_in=tuple(sorted(table.stood_in)),
        has_started=table.game is not None,
        started_by=table.club.started_by,
        helped=_helped(table),
    )


def _helped(table: Table) -> tuple[Color, ...]:
    history = table.game.history if table.game and table.stood_in else []
    moved_for = {history[entry].color for entry in table.stood_in if entry < len(history)}
    return tuple(color for color in table.seats if color in moved_for | table.undone_for)


def sides_of(rules: Rules, colors: Collection[Color]) -> dict[Color, int]:
    switches = switches_of(rules, colors)
    return {
        color: min(SEAT[color], partner_of(switches.board, SEAT[color])) if switches.teams else SEAT[color]
        for color in colors
    }


def _seats(table: Table) -> tuple[SeatOutcome, ...]:
    assert table.club is not None
    side_of = sides_of(table.rules, table.seats)
    places = places_of(table.game) if table.game else dict.fromkeys(table.seats, 1)
    progress = progress_by_color(table.game, side_of) if table.game else dict.fromkeys(table.seats, 0.0)
    return tuple(
        SeatOutcome(
            color=color,
            member=table.club.members.get(color),
            name=seat.name,
            side=side_of[color],
            place=places[color],
            progress=progress[color],
            bot=seat.bot,
            is_bots_own=seat.kind == "bot",
            is_absent=_is_absent(table, color),
            has_resigned=color in table.resigned,
        )
        for color, seat in table.seats.items()
    )


def progress_by_color(game: Game, side_of: Mapping[Color, int]) -> dict[Color, float]:
    """Partners share the average of theirs."""
    own = {color: _progress(game, color) for color in side_of}
    sides = {
        color: [own[each] for each in side_of if side_of[each] == side] for color, side in side_of.items()
    }
    return {color: round(sum(shares) / len(shares), 4) for color, shares in sides.items()}


def _progress(game: Game, color: Color) -> float:
    switches = switches_in(game)
    needed = sorted(map(progress_of, game.position.pawns[color]))[-switches.pawns_to_win :]
    return sum(min(step / switches.board.goal, 1) for step in needed) / len(needed)


def _is_absent(table: Table, color: Color) -> bool:
    seat = table.seats[color]
    if table.game is None:
        return table.is_drawn and seat.kind == "human" and color not in table.ready
    has_played = color in table.have_rolled or color in table.resigned
    return seat.kind == "human" and seat.bot is not None and not has_played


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
    hinted: tuple[Color, ...] = ()
    review: Mapping[Color, Verdict] | None = None
    is_stored: bool = True

    @property
    def marks(self) -> list[Mark]:
        outcome = self.outcome
        found: dict[Mark, bool] = {
            "undos": outcome.has_undos,
            "hints": bool(self.hinted),
            "own_dice": outcome.has_own_dice,
            "continued": outcome.is_continued,
            "bot": bool(outcome.stood_in) or any(seat.member and seat.bot for seat in outcome.seats),
        }
        return [mark for mark, applies in found.items() if applies]

    @property
    def is_in_doubt(self) -> bool:
        """Help that only losers had casts none, or anyone could void a loss by asking for a hint."""
        outcome = self.outcome
        if outcome.has_own_dice or outcome.is_continued or outcome.helped is None:
            return bool(self.marks)
        winners = [seat for seat in outcome.seats if seat.place == 1]
        return any(
            seat.color in (*outcome.helped, *self.hinted) or (seat.member and seat.bot) for seat in winners
        )


def counts(club: Club, result: Result) -> bool:
    return (
        result.outcome.has_winner
        and not result.outcome.is_withdrawn
        and result.game not in club.struck
        and (club.counts_marked or not result.is_in_doubt)
        and any(club.known(seat.member) and not seat.is_absent for seat in result.outcome.seats)
    )


def members_in(club: Club, outcome: Outcome) -> dict[str, SeatOutcome]:
    """Those who played. One who has two seats, since a merge, is counted in the better."""
    seats: dict[str, SeatOutcome] = {}
    for seat in sorted(outcome.seats, key=lambda seat: seat.place):
        if (member := club.known(seat.member)) and not seat.is_absent:
            seats.setdefault(member, seat)
    return seats
