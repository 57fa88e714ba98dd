"""The usual cross, with four arms. The other boards say how they differ from it."""

from ludo.core.boards.board import Board
from ludo.core.boards.pictures import Home, Picture, block, centres, square_grid

_SIZE = 15
_ARM = [*block(1, 6, 5, 1), *reversed(block(6, 0, 1, 6)), (7, 0), (8, 0)]
_HOME = Home(steps=block(1, 7, 6, 1), yard=block(0, 0, 6, 6), spots=block(2, 2, 2, 2))

CROSS = Board(
    name="cross",
    title="the cross",
    seats=4,
    track_length=52,
    lap_end=51,
    goal=57,
    finish=57,
    star_offset=8,
    allowed={"goal_jumps": ("true",)},
    picture=Picture(_SIZE, centres(_ARM), centres(_HOME.steps), yard=(3, 3), yard_size=6),
    grid=square_grid(_SIZE, _ARM, _HOME),
)
