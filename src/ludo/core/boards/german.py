"""The German board: forty round squares that hold one pawn each, and a goal row in place of a centre."""

from dataclasses import replace

from ludo.core.boards.cross import CROSS
from ludo.core.boards.pictures import Home, Picture, block, centres, square_grid

_SIZE = 11
_ARM = [*block(0, 4, 5, 1), *reversed(block(4, 0, 1, 4)), (5, 0)]
_HOME = Home(steps=block(1, 5, 4, 1), yard=block(0, 0, 4, 4), spots=block(1, 1, 2, 2))

GERMAN = replace(
    CROSS,
    name="german",
    title="the German board",
    track_length=40,
    lap_end=40,
    goal=41,
    finish=44,
    has_blockades=False,
    one_to_a_square=True,
    has_duties=True,
    allowed={
        "start_out": ("0", "1"),
        "pawns_to_win": ("all",),
        "blockades": ("wall",),
        "safe_squares": ("none",),
        "finish": ("exact",),
        "may_pass": ("false",),
        "teams": ("false",),
        "dice": ("1",),
        "bank_sixes": ("false",),
        "captor": ("stays",),
        "ramp": ("open",),
        "roll_for_partner": ("false",),
    },
    picture=Picture(_SIZE, centres(_ARM), centres(_HOME.steps), yard=(2, 2), yard_size=4),
    grid=square_grid(_SIZE, _ARM, _HOME),
)
