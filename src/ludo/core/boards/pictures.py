"""Where the parts of a board lie when it is drawn. Red's yard is at the top left, and play runs clockwise."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
Cell = tuple[int, int]  # column and row


class Picture(NamedTuple):
    """For drawing with shapes. Points are centres, in squares from the top left, and are given for red.

    Each further seat's part is red's, turned about the middle.
    """

    size: int
    arm: Sequence[Point]  # the track, from red's start up to the next colour's
    home: Sequence[Point]  # the steps after the lap
    yard: Point
    yard_size: float

    def turned(self, points: Sequence[Point], turns: float) -> list[Point]:
        """Clockwise, by a fraction of a whole turn."""
        middle, cos, sin = self.size / 2, math.cos(math.tau * turns), math.sin(math.tau * turns)
        about_middle = ((x - middle, y - middle) for x, y in points)
        return [
            (round(middle + x * cos - y * sin, 3), round(middle + x * sin + y * cos, 3))
            for x, y in about_middle
        ]


class Home(NamedTuple):
    """One seat's own cells."""

    steps: Sequence[Cell]  # those after the lap
    yard: Sequence[Cell]
    spots: Sequence[Cell]  # in the yard, where its pawns wait


class Grid(NamedTuple):
    """For drawing with text."""

    columns: int
    rows: int
    track: Sequence[Cell]
    homes: Sequence[Home]
    bridges: Sequence[Cell] = ()  # join two squares that follow each other, but are drawn apart


def block(left: int, top: int, columns: int, rows: int) -> list[Cell]:
    return [(left + x, top + y) for y in range(rows) for x in range(columns)]


def centres(cells: Sequence[Cell]) -> list[Point]:
    return [(x + 0.5, y + 0.5) for x, y in cells]


def square_grid(size: int, arm: Sequence[Cell], home: Home) -> Grid:
    """Red's part four times over, a quarter turn apart."""

    def turned(cells: Sequence[Cell], seat: int) -> Sequence[Cell]:
        return turned([(size - 1 - y, x) for x, y in cells], seat - 1) if seat else cells

    homes = [Home(*(turned(cells, seat) for cells in home)) for seat in range(4)]
    return Grid(size, size, [cell for seat in range(4) for cell in turned(arm, seat)], homes)
