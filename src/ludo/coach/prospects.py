"""What a seat's next hand could do, if no other pawn moved first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ludo.core.boards.board import route_of
from ludo.core.engine.hand import PASS, drop_hand, start_of
from ludo.core.engine.moves import end_of, landing_of, legal_choices, victims_of
from ludo.core.engine.sides import rival_squares
from ludo.core.engine.state import DIE, HELD, OCCUPIED, SLOTS, TURN, State, Switches
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.hands import CHOICES_IN_MASK, throws


class NextMove(NamedTuple):
    origin: int  # where its pawn stood before the hand
    start: int
    landing: int
    end: int
    victims: int  # a mask of seats
    is_first: bool  # of its hand


class Prospects:
    def __init__(self, state: State, switches: Switches, seat: int) -> None:
        turned = list(state)
        turned[TURN] = seat
        drop_hand(turned)
        pawns = [(step, step) for step in state[SLOTS * seat : SLOTS * seat + SLOTS]]
        # For each hand that can fall: its chance, and every move of every way to play it.
        self._hands: list[tuple[float, list[NextMove]]] = []
        for dice, chance in throws(switches):
            rolled = list(turned)
            for die in dice:
                apply_roll(rolled, switches, die)
            self._hands.append((chance, list(_moves(rolled, switches, pawns, True)) if rolled[DIE] else []))

    def chance_of(self, holds: Callable[[NextMove], object]) -> float:
        """That of a hand with such a move."""
        return round(float(sum(chance for chance, moves in self._hands if any(map(holds, moves)))), 6)

    @property
    def freedom(self) -> float:
        """The chance of a hand that leaves a choice of pawns."""
        pawns = ((chance, {move.start for move in moves if move.is_first}) for chance, moves in self._hands)
        return round(float(sum(chance for chance, starts in pawns if len(starts) > 1)), 6)

    def prey_of(self, step: int) -> int:
        """A mask of the seats from which the pawn on `step` could capture."""
        prey = 0
        for _, moves in self._hands:
            for move in moves:
                prey |= move.victims if move.origin == step else 0
        return prey


def _moves(
    state: State, switches: Switches, pawns: list[tuple[int, int]], is_first: bool
) -> Iterator[NextMove]:
    """`pawns` are the mover's, as (step, origin), with those that have moved last."""
    board, seat = switches.board, state[TURN]
    route, rivals = route_of(board, seat), rival_squares(state, switches, seat, OCCUPIED)
    for choice in CHOICES_IN_MASK[legal_choices(state, switches) & ~(1 << PASS)]:
        start, landing = start_of(state, choice), landing_of(state, switches, choice)
        end, victims = landing, 0
        if board.stars or route[landing] & rivals:
            end, victims = end_of(state, switches, choice), victims_of(state, switches, choice)
        pawn = next(each for each in pawns if each[0] == start)
        yield NextMove(pawn[1], start, landing, end, victims, is_first)
        if state[HELD]:
            after, others = list(state), list(pawns)
            apply_choice(after, switches, choice)
            others.remove(pawn)
            if after[DIE]:
                yield from _moves(after, switches, [*others, (end, pawn[1])], False)
