"""What a move leaves on the board, measured so that two moves can be compared. Each measure is lazy."""

from collections.abc import Iterator
from functools import cached_property

from ludo.core.boards.board import START, YARD, route_of, steps_of
from ludo.core.color import COLORS, Color
from ludo.core.engine.landings import resting_step, victims_at
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import FACES, RACING, SLOTS, TURN, State, Switches
from ludo.core.engine.turns import apply_choice, is_void
from ludo.core.explain import Pawn, captured_pawns, move_of, path_of
from ludo.core.questions import attackers_of, is_safe, landings_of, risk_to

# How far a pawn can go in two rolls.
CHASE = 2 * FACES


class Outcome:
    """The position after one legal choice. The mover's pawns keep the order that they had before it."""

    def __init__(self, state: State, switches: Switches, choice: int) -> None:
        self.before, self.switches, self.board, self.seat = state, switches, switches.board, state[TURN]
        self.move = move_of(state, switches, choice)
        self.path = path_of(state, switches, self.move)
        self.captured = captured_pawns(state, switches, choice)
        self.after = list(state)
        apply_choice(self.after, switches, choice)
        self.is_last = not self.after[RACING] >> self.seat & 1  # of the mover's race
        self.starts = self.steps_in(state, self.seat)
        self.steps = [self.move.end if slot == choice else step for slot, step in enumerate(self.starts)]
        racing = [seat for seat in range(self.board.seats) if state[RACING] >> seat & 1]
        self.rivals = [seat for seat in racing if are_rivals(switches, self.seat, seat)]
        self.partners = [seat for seat in racing if seat != self.seat and seat not in self.rivals]

    def steps_in(self, state: State, seat: int) -> list[int]:
        return list(state[SLOTS * seat : SLOTS * seat + self.switches.pawns])

    def is_on_track(self, step: int) -> bool:
        return YARD < step <= self.board.lap_end

    def step_for(self, other: int, seat: int, step: int) -> int:
        """Where another seat's route meets a pawn's square, or -1."""
        return steps_of(self.board, other, route_of(self.board, seat)[step]).bit_length() - 1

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

    def passes(self, rival: int, steps: list[int]) -> bool:
        """Whether the pawn that moved went from behind one of a rival's steps to beyond it."""
        return any(self.move.start < self.step_for(self.seat, rival, step) < self.move.end for step in steps)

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
        near = [
            meeting - start
            for start in self.steps_in(self.after, hunter)
            if start and 0 < meeting - start <= CHASE
        ]
        return [] if not near or is_safe(self.after, self.switches, seat, step) else near

    @cached_property
    def next_moves(self) -> list[tuple[int, int, int, int]]:
        """(start, die, landing, end) of each move that the next own roll could give, as the pawns stand."""
        where = self.after, self.switches, self.seat
        return [
            (start, die, landing, resting_step(*where, landing))
            for start, die, landing in landings_of(*where)
            if not is_void(self.after, die)
        ]

    def shot_at(self, rival: int) -> float:
        """The chance of a roll that could capture one of a rival's pawns."""
        return _chance(die for die, victims in self._victims if victims >> rival & 1)

    @cached_property
    def _victims(self) -> list[tuple[int, int]]:
        return [
            (die, victims_at(self.after, self.switches, self.seat, end)) for _, die, end, _ in self.next_moves
        ]

    @property
    def mobility(self) -> float:
        """The chance of a roll that can be played."""
        return _chance(die for _, die, _, _ in self.next_moves)

    @property
    def freedom(self) -> float:
        """The chance of a roll that leaves a choice of pawns."""
        dice = [die for _, die, _, _ in self.next_moves]
        return _chance(die for die in dice if dice.count(die) > 1)

    @property
    def jumping_chance(self) -> float:
        """The chance of a roll that could take a pawn from star to star."""
        return _chance(die for _, die, landing, end in self.next_moves if end > landing)

    @property
    def finishing_chance(self) -> float:
        """The chance of a roll that could finish a pawn."""
        return _chance(die for start, die, _, end in self.next_moves if start < self.board.goal <= end)

    @property
    def steps_to_win(self) -> int:
        """What the leading pawns, as many as must finish, still have to go."""
        return sum(self.board.finish - step for step in sorted(self.steps)[-self.switches.pawns_to_win :])


def _chance(dice: Iterator[int]) -> float:
    return round(len(set(dice)) / FACES, 6)
