"""The board's geometry: steps, track squares, and where they lie on the grid.

A *step* counts along one colour's route; a *square* is a place on the shared track. Sets of either are
bit masks. The functions over integers here are also compiled, like those in `engine`.
"""

from collections.abc import Sequence
from typing import NewType

SEATS = 4
TRACK_LENGTH = 52
ARM_LENGTH = TRACK_LENGTH // SEATS
STAR_OFFSET = 8

YARD = 0
START = 1
LAP_END = 51
FINISH = 57

WHOLE_TRACK = (1 << TRACK_LENGTH) - 1
TRACK_STEPS = (1 << LAP_END + 1) - (1 << START)
START_SQUARES = sum(1 << ARM_LENGTH * seat for seat in range(SEATS))
STAR_SQUARES = START_SQUARES | START_SQUARES << STAR_OFFSET

Square = NewType("Square", int)


def squares_of(seat: int, steps: int) -> int:
    """The track squares under a mask of one colour's steps. Yard, ramp and finish have none."""
    lap = (steps & TRACK_STEPS) >> START
    turn = ARM_LENGTH * seat
    return (lap << turn | lap >> TRACK_LENGTH - turn) & WHOLE_TRACK


def steps_of(seat: int, squares: int) -> int:
    """The steps at which one colour meets a mask of track squares."""
    turn = ARM_LENGTH * seat
    return (squares >> turn | squares << TRACK_LENGTH - turn) << START & TRACK_STEPS


ROUTE_SQUARES = tuple(
    tuple(squares_of(seat, 1 << step) for step in range(FINISH + 1)) for seat in range(SEATS)
)


def route_of(seat: int) -> Sequence[int]:
    """`squares_of` each single step of one colour. Compiled code looks these up in an array."""
    return ROUTE_SQUARES[seat]


def squares_in(squares: int) -> list[Square]:
    return [Square(square) for square in range(TRACK_LENGTH) if squares >> square & 1]


# The grid: (column, row) from the top left, where red's yard is.
Cell = tuple[int, int]

GRID_SIZE = 15
YARD_SIZE = 6

_RED_QUARTER = [*((x, 6) for x in range(1, 6)), *((6, y) for y in range(5, -1, -1)), (7, 0), (8, 0)]
_RED_RAMP_AND_FINISH = [(x, 7) for x in range(1, 7)]
_RED_YARD_SPOTS = [(2, 2), (3, 2), (2, 3), (3, 3)]


def _turned(cells: list[Cell], seat: int) -> tuple[Cell, ...]:
    """Red's cells as they lie for another seat, a quarter turn clockwise each."""
    for _ in range(seat):
        cells = [(GRID_SIZE - 1 - y, x) for x, y in cells]
    return tuple(cells)


def _route(seat: int) -> tuple[Cell, ...]:
    lap = (TRACK_CELLS[squares_in(squares_of(seat, 1 << step))[0]] for step in range(START, LAP_END + 1))
    return (*lap, *_turned(_RED_RAMP_AND_FINISH, seat))


def _yard_corner(seat: int) -> Cell:
    (x1, y1), (x2, y2) = _turned([(0, 0), (YARD_SIZE - 1, YARD_SIZE - 1)], seat)
    return min(x1, x2), min(y1, y2)


TRACK_CELLS = tuple(cell for seat in range(SEATS) for cell in _turned(_RED_QUARTER, seat))
# By seat: the cells of steps 1 to 57, the yard's top left cell, and the cells where its pawns wait.
ROUTE_CELLS = tuple(_route(seat) for seat in range(SEATS))
YARD_CORNERS = tuple(_yard_corner(seat) for seat in range(SEATS))
YARD_SPOTS = tuple(_turned(_RED_YARD_SPOTS, seat) for seat in range(SEATS))
