"""What resigning changes, worked out beside the engine, whose state knows nothing of it.

A side that has resigned goes on taking turns but never finishes, so every position stays one that the rules
allow. `resigned` is always a list of seats in the order of resigning, with both partners in teams.
"""

from collections.abc import Sequence

from ludo.core.boards.board import YARD
from ludo.core.engine.hand import CHOICES, PASS
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import (
    DIE,
    NOBODY,
    PLACED,
    PLACES,
    RACING,
    SEATED,
    SLOTS,
    TURN,
    WINNER,
    State,
    Switches,
    sort_pawns,
)
from ludo.core.engine.turns import apply_choice, end_turn, has_finished

Side = tuple[int, ...]


def side_of(switches: Switches, seat: int) -> Side:
    """A seat and, in teams, its partner."""
    return (seat, partner_of(switches.board, seat)) if switches.teams else (seat,)


def open_choices(state: State, switches: Switches, resigned: Sequence[int], choices: int) -> int:
    """Those of a mask that the mover may still make; PASS where none is left."""
    seat = state[TURN]
    if seat not in resigned:
        return choices
    for choice in range(CHOICES):
        if choice != PASS and choices >> choice & 1:
            after = list(state)
            apply_choice(after, switches, choice)
            if all(has_finished(after, switches, each) for each in side_of(switches, seat)):
                choices &= ~(1 << choice)
    return choices or 1 << PASS


def end_if_decided(state: State, switches: Switches, resigned: Sequence[int]) -> None:
    """End the game if at most one side that has not resigned is still racing."""
    racing = [seat for seat in _seats_in(state[RACING]) if seat not in resigned]
    if not _is_one_side(switches, racing):
        return
    if state[WINNER] == NOBODY:
        state[WINNER] = racing[0]
    state[RACING] = state[DIE] = 0
    end_turn(state, switches)


def sent_to_yard(state: State, switches: Switches, resigned: Sequence[int]) -> State:
    """The same race with the resigners' pawns back in their yards. A roll must be due."""
    left = list(state)
    for seat in resigned:
        if state[RACING] >> seat & 1:
            left[SLOTS * seat : SLOTS * seat + switches.pawns] = [YARD] * switches.pawns
            sort_pawns(left, switches.board, seat)
    return left


def finishing_order(state: State, switches: Switches, resigned: Sequence[int]) -> list[int]:
    """From the top, as far as it is known."""
    placed = [seat for seat in state[PLACES : PLACES + state[PLACED]] if seat not in resigned]
    left = [seat for seat in _seats_in(state[SEATED]) if seat not in placed and seat not in resigned]
    if not resigned or not _is_one_side(switches, left):
        return placed
    return [*placed, *left, *reversed(resigned)]


def places_by_side(state: State, switches: Switches, resigned: Sequence[int]) -> dict[int, int]:
    """Each seat's place, from 1. Sides that have neither finished nor resigned share one."""
    seats, order = _seats_in(state[SEATED]), finishing_order(state, switches, resigned)
    sides = {seat: frozenset(side_of(switches, seat)) for seat in seats}
    finished = [
        sides[seat]
        for index, seat in enumerate(order)
        if seat not in resigned and sides[seat] <= set(order[: index + 1])
    ]
    places = {side: place for place, side in enumerate(finished, 1)}
    last = len(set(sides.values()))
    places |= {
        side: last - index for index, side in enumerate(dict.fromkeys(map(sides.__getitem__, resigned)))
    }
    return {seat: places.get(sides[seat], len(finished) + 1) for seat in seats}


def _is_one_side(switches: Switches, seats: Sequence[int]) -> bool:
    return not seats or set(seats) <= set(side_of(switches, seats[0]))


def _seats_in(mask: int) -> list[int]:
    return [seat for seat in range(mask.bit_length()) if mask >> seat & 1]
