"""What a way to play the hand leaves on the board, measured so that two can be compared. Measures are lazy.

A pawn on GAP_STEP has a whole lap to go, so steps are compared through `progress_of` and `steps_made`.
"""

from functools import cached_property
from typing import NamedTuple

from ludo.coach.prospects import Prospects
from ludo.coach.ways import Way, after_way, decides
from ludo.core.boards.board import (
    GAP_STEP,
    START,
    YARD,
    is_home,
    is_on_track,
    lap_steps_of,
    progress_of,
    route_of,
)
from ludo.core.color import COLORS, Color
from ludo.core.engine.moves import GO_ROUND, way_home
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import FACES, RACING, SLOTS, TURN, State, Switches
from ludo.core.explain import Path, Pawn, captured_pawns, lost_after, move_of, path_of
from ludo.core.move import Move
from ludo.core.questions import attackers_of, is_safe, meeting_step, risk_to

# How far a pawn can go on two dice.
CHASE = 2 * FACES


class Leg(NamedTuple):
    """One move of a hand."""

    before: State
    choice: int
    move: Move
    path: Path
    captured: list[Pawn]
    slot: int | None  # of its pawn, in the order before the hand; None for a pass

    @property
    def goes_round(self) -> bool:
        return GAP_STEP in self.path.hops and not self.path.is_carried

    @property
    def gain(self) -> int:
        """In steps. Going round again counts for the squares that it covers."""
        return (
            len(self.path.hops)
            if self.goes_round
            else steps_made(self.move.end) - steps_made(self.move.start)
        )


class Trip(NamedTuple):
    """All that one pawn does in a hand."""

    start: int
    end: int
    goes_round: bool = False

    def passes(self, step: int) -> bool:
        is_ahead = progress_of(step) > progress_of(self.start or START)
        is_behind = progress_of(step) < progress_of(self.end)
        return (is_ahead or is_behind) and step > 0 if self.goes_round else is_ahead and is_behind

    def crosses(self, step: int) -> bool:
        """Whether it gets to a step beyond the track, or further."""
        return progress_of(self.start) < step <= progress_of(self.end)


def steps_made(step: int) -> int:
    return step % GAP_STEP


class Outcome:
    """The position after a whole hand. The mover's pawns keep the order that they had before it."""

    def __init__(self, state: State, switches: Switches, way: Way) -> None:
        self.before, self.switches, self.board, self.seat = state, switches, switches.board, state[TURN]
        self.starts = self.steps_in(state, self.seat)
        self.legs: list[Leg] = []
        self.after, steps = state, list(self.starts)
        for choice in way:
            self._add_leg(choice, steps)
        self.moves = [leg.move for leg in self.legs]
        self.captured = [pawn for leg in self.legs for pawn in leg.captured]
        self.victims = {pawn.color for pawn in self.captured}
        self.decides = decides(state, self.after)
        self.is_last = not self.after[RACING] >> self.seat & 1  # of the mover's race
        rounders = {leg.slot for leg in self.legs if leg.goes_round}
        self.trip_by_slot = {
            slot: Trip(self.starts[slot], steps[slot], slot in rounders and self.is_on_track(steps[slot]))
            for slot in (leg.slot for leg in self.legs)
            if slot is not None
        }
        self.trips = list(self.trip_by_slot.values()) or [Trip(YARD, YARD)]  # as the move of a pass reads
        self.steps = self._twins_in_order(steps) if switches.hand else steps
        racing = [seat for seat in range(self.board.seats) if state[RACING] >> seat & 1]
        self.rivals = [seat for seat in racing if are_rivals(switches, self.seat, seat)]
        self.partners = [seat for seat in racing if seat != self.seat and seat not in self.rivals]

    def _add_leg(self, choice: int, steps: list[int]) -> None:
        state, switches, slot = self.after, self.switches, None
        move = move_of(state, switches, choice)
        if not move.is_pass:
            moved = [leg.slot for leg in self.legs]
            slot = min((each for each, step in enumerate(steps) if step == move.start), key=moved.count)
            steps[slot] = move.end
        path, captured = path_of(state, switches, move), captured_pawns(state, switches, choice)
        self.legs.append(Leg(state, choice, move, path, captured, slot))
        self.after = after_way(state, switches, [choice])

    def _twins_in_order(self, steps: list[int]) -> list[int]:
        """Of pawns that began on one step, the furthest first, so that two outcomes pair them off alike."""
        pawns = zip(self.starts, steps, strict=True)
        return [
            end for _, end in sorted(pawns, key=lambda pawn: (progress_of(pawn[0]), -progress_of(pawn[1])))
        ]

    def steps_in(self, state: State, seat: int) -> list[int]:
        return list(state[SLOTS * seat : SLOTS * seat + self.switches.pawns])

    def is_on_track(self, step: int) -> bool:
        return is_on_track(self.board, step)

    def is_shut(self, seat: int) -> bool:
        """Whether a seat's ramp is left shut."""
        return way_home(self.after, self.switches, seat) == GO_ROUND

    def step_for(self, other: int, seat: int, step: int) -> int:
        """Where another seat's route meets a pawn's square, or -1."""
        return meeting_step(self.after, self.switches, other, route_of(self.board, seat)[step])

    @property
    def gain(self) -> int:
        return sum(leg.gain for leg in self.legs)

    @property
    def carried(self) -> list[int]:
        """The steps that each captor gains by going on to the finish."""
        return [leg.gain for leg in self.legs if leg.path.is_carried]

    @property
    def entered(self) -> int:
        return sum(trip.start == YARD < trip.end for trip in self.trips)

    def crossing(self, step: int) -> list[Trip]:
        return [trip for trip in self.trips if trip.crosses(step)]

    @cached_property
    def lost_dice(self) -> list[int]:
        """Those of the hand that are left with no move."""
        return list(lost_after(self.legs[-1].before, self.switches, self.legs[-1].choice)[0])

    def risk(self, seat: int, step: int) -> float:
        return risk_to(self.after, self.switches, seat, step) if self.is_on_track(step) else 0.0

    def attackers(self, step: int) -> list[Color]:
        return list(
            dict.fromkeys(hit.color for hit in attackers_of(self.after, self.switches, self.seat, step))
        )

    @cached_property
    def risks(self) -> list[float]:
        return [self.risk(self.seat, step) for step in self.steps]

    def pursuers(self, step: int) -> list[tuple[int, Color]]:
        """Each rival pawn that is chasing the pawn on `step`, with how far behind it is."""
        return [(gap, COLORS[rival]) for rival in self.rivals for gap in self._gaps(rival, self.seat, step)]

    def yards_behind(self, step: int) -> list[Color]:
        """The rivals with a pawn that would come out within a roll behind the unprotected pawn on `step`."""
        return [
            COLORS[rival]
            for rival in self.rivals
            if YARD in self.steps_in(self.after, rival)
            and 0 < self.step_for(rival, self.seat, step) - START <= FACES
            and not is_safe(self.after, self.switches, self.seat, step)
        ]

    def passes(self, rival: int, steps: list[int], trips: list[Trip]) -> bool:
        """Whether one of the trips went from behind one of a rival's steps to beyond it."""
        squares = (route_of(self.board, rival)[step] for step in steps)
        met = [lap_steps_of(self.board, self.seat, square).bit_length() - 1 for square in squares]
        return any(trip.passes(step) for trip in trips for step in met)

    @cached_property
    def prey(self) -> list[Pawn]:
        """The rivals that some pawn is chasing."""
        return [
            Pawn(COLORS[rival], step)
            for rival in self.rivals
            for step in self.steps_in(self.after, rival)
            if self._gaps(self.seat, rival, step)
        ]

    def _gaps(self, hunter: int, seat: int, step: int) -> list[int]:
        """How far behind an unprotected pawn the hunter's pawns are, of those within CHASE steps."""
        meeting = self.step_for(hunter, seat, step)
        if meeting < 0:
            return []
        starts = filter(self.is_on_track, self.steps_in(self.after, hunter))
        gaps = [steps_made(meeting) - steps_made(start) for start in starts]
        if self.is_shut(hunter):
            gaps = [gap % self.board.track_length for gap in gaps]
        near = [gap for gap in gaps if 0 < gap <= CHASE]
        return [] if not near or is_safe(self.after, self.switches, seat, step) else near

    @cached_property
    def prospects(self) -> Prospects:
        return Prospects(self.after, self.switches, self.seat)

    def shot_at(self, rival: int) -> float:
        """The chance of a hand that could capture one of a rival's pawns."""
        return self.prospects.chance_of(lambda move: move.victims >> rival & 1)

    @property
    def mobility(self) -> float:
        """The chance of a hand that has a move."""
        return self.prospects.chance_of(lambda move: True)

    @property
    def jumping_chance(self) -> float:
        """The chance of a roll that could take a pawn from star to star."""
        return self.prospects.chance_of(lambda move: self.board.stars and move.end > move.landing)

    @property
    def finishing_chance(self) -> float:
        """The chance of a hand that could finish a pawn."""
        board = self.board
        return self.prospects.chance_of(
            lambda move: is_home(board, move.end) and not is_home(board, move.start)
        )

    @property
    def steps_to_win(self) -> int:
        """What the leading pawns, as many as must finish, still have to go. The ramp must be open."""
        leading = sorted(map(steps_made, self.steps))[-self.switches.pawns_to_win :]
        return sum(self.board.finish - step for step in leading)
