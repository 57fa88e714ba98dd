"""A move as people see it, and its notation."""

import re
from dataclasses import dataclass, field

from ludo.core.boards.board import YARD
from ludo.core.color import Color
from ludo.core.errors import IllegalMoveError, excerpt, quoted
from ludo.core.text import tidy

_NOTATION = re.compile(r"([0-9]{1,2})-{1,2}([0-9]{1,2})")


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A pawn's move from step `start` to `end`, where it rests. `captures` has a colour for each taken."""

    start: int
    end: int
    captures: tuple[Color, ...] = field(default=(), compare=False)

    @property
    def is_pass(self) -> bool:
        """A pass moves no pawn; its `start` and `end` are 0."""
        return self.start == self.end == YARD

    def __str__(self) -> str:
        return "pass" if self.is_pass else f"{self.start}-{self.end}"

    def __repr__(self) -> str:
        captures = f" captures {' '.join(self.captures)}" if self.captures else ""
        return f"<Move {self}{captures}>"


PASS_MOVE = Move(YARD, YARD)


def parse_move(text: object) -> Move:
    notation = tidy(text, tight="-") if isinstance(text, str) else ""
    if notation == "pass":
        return PASS_MOVE
    match = _NOTATION.fullmatch(notation)
    if not match or int(match[1]) == int(match[2]) == YARD:
        raise IllegalMoveError(
            f"{quoted(text)} is not a move: write from step to step, as in 12-16, or pass",
            reason="unreadable_move",
            text=excerpt(text),
        )
    return Move(int(match[1]), int(match[2]))
