"""The cross with six arms, which is used whenever orange or purple plays."""

import math
from dataclasses import replace

from ludo.core.boards.cross import CROSS
from ludo.core.boards.pictures import Cell, Grid, Home, Picture, Point, block

_SIZE = 15
_TO_AN_ARM = 1.5 * math.sqrt(3)  # from the middle of a hexagon whose sides are three squares long


def _on_arm(arm: int, along: float, across: float) -> Point:
    """`along` counts squares out from the hexagon, and `across` clockwise from the arm's middle line."""
    angle, out = math.pi + arm * math.tau / 6, _TO_AN_ARM + along - 0.5
    cos, sin = math.cos(angle), math.sin(angle)
    return _SIZE / 2 + out * cos - across * sin, _SIZE / 2 + out * sin + across * cos


_PICTURE = Picture(
    _SIZE,
    arm=[
        *(_on_arm(0, along, 1) for along in (3, 2, 1)),
        *(_on_arm(1, along, -1) for along in (1, 2, 3, 4)),
        *(_on_arm(1, 4, across) for across in (0, 1)),
    ],
    home=[_on_arm(0, along, 0) for along in (3, 2, 1, 0)],
    yard=(_SIZE / 2 - 6 * math.cos(math.tau / 12), _SIZE / 2 - 6 * math.sin(math.tau / 12)),
    yard_size=2.8,
)

# Text cannot slant, so two arms point up, two down and one to each side. Half is given; the rest is turned.
_COLUMNS, _ROWS = 16, 11
_HALF_TRACK = [
    *block(1, 4, 3, 1),
    *reversed(block(4, 0, 1, 4)),
    (5, 0),
    *block(6, 0, 1, 4),
    *reversed(block(9, 0, 1, 4)),
    (10, 0),
    *block(11, 0, 1, 4),
    *block(12, 4, 4, 1),
    (15, 5),
    (15, 6),
]
_HALF_HOMES = [
    Home(steps=block(1, 5, 4, 1), yard=block(0, 0, 4, 4), spots=block(1, 1, 2, 2)),
    Home(steps=block(5, 1, 1, 4), yard=block(7, 0, 2, 3), spots=block(7, 0, 2, 2)),
    Home(steps=block(10, 1, 1, 4), yard=block(12, 0, 4, 4), spots=block(13, 1, 2, 2)),
]
_HALF_BRIDGES = block(7, 3, 2, 1)


def _opposite(cells: list[Cell]) -> list[Cell]:
    return [(_COLUMNS - 1 - x, _ROWS - 1 - y) for x, y in cells]


SIX_ARMS = replace(
    CROSS,
    name="six_arms",
    title="the cross with six arms",
    seats=6,
    track_length=54,
    lap_end=53,
    star_offset=4,
    picture=_PICTURE,
    grid=Grid(
        _COLUMNS,
        _ROWS,
        _HALF_TRACK + _opposite(_HALF_TRACK),
        _HALF_HOMES + [Home(*(_opposite(list(cells)) for cells in home)) for home in _HALF_HOMES],
        _HALF_BRIDGES + _opposite(_HALF_BRIDGES),
    ),
)
