"""The Danish board: the usual cross, with stars that a pawn jumps between and globes that guard it."""

from dataclasses import replace

from ludo.core.boards.board import mask_of
from ludo.core.boards.cross import CROSS

DANISH = replace(
    CROSS,
    name="danish",
    title="the Danish board",
    has_blockades=False,
    stars=mask_of(5, 12, 18, 25, 31, 38, 44, 51),
    globes=mask_of(9, 22, 35, 48),
    allowed={
        "blockades": ("wall",),
        "safe_squares": ("none",),
        "finish": ("exact", "bounce"),
        "may_pass": ("false",),
        "teams": ("false",),
        "dice": ("1",),
        "bank_sixes": ("false",),
        "captor": ("stays",),
        "ramp": ("open",),
        "roll_for_partner": ("false",),
        "must_capture": ("false",),
        "goal_jumps": ("true",),
    },
)
