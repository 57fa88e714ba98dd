"""A move as people see it, and its notation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ludo.core.boards.board import YARD
from ludo.core.color import Color
from ludo.core.errors import IllegalMoveError, excerpt, quoted
from ludo.core.old_pickles import opens_old_pickles
from ludo.core.text import listed, tidy

_NOTATION = re.compile(r"([0-9]{1,2})-{1,2}([0-9]{1,2})(?:/([1-6]))?")


@opens_old_pickles
@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A pawn's move from step `start` to `end`, where it rests. `captures` has a colour for each taken.

    `die` is the die that it spends. Its text names that only while the hand holds two different faces.
    """

    start: int
    end: int
    captures: tuple[Color, ...] = field(default=(), compare=False)
    die: int | None = field(default=None, compare=False)
    named_die: int | None = None

    @property
    def is_pass(self) -> bool:
        """A pass moves no pawn; its `start` and `end` are 0."""
        return self.start == self.end == YARD

    def __str__(self) -> str:
        if self.is_pass:
            return "pass"
        return f"{self.start}-{self.end}/{self.named_die}" if self.named_die else f"{self.start}-{self.end}"

    def __repr__(self) -> str:
        captures = f" captures {' '.join(self.captures)}" if self.captures else ""
        return f"<Move {self}{captures}>"


PASS_MOVE = Move(YARD, YARD)


def parse_move(text: object) -> Move:
    notation = tidy(text, tight="-/") if isinstance(text, str) else ""
    if notation == "pass":
        return PASS_MOVE
    match = _NOTATION.fullmatch(notation)
    if not match or int(match[1]) == int(match[2]) == YARD:
        raise IllegalMoveError(
            f"{quoted(text)} is not a move: write from step to step, as in 12-16, or pass",
            reason="unreadable_move",
            text=excerpt(text),
        )
    die = int(match[3]) if match[3] else None
    return Move(int(match[1]), int(match[2]), die=die, named_die=die)


def matching_move(legal: Sequence[Move], wanted: Move) -> Move | None:
    """The legal move that `wanted` stands for, with or without its die."""
    fits = [
        move
        for move in legal
        if (move.start, move.end) == (wanted.start, wanted.end) and wanted.named_die in (None, move.die)
    ]
    if len(fits) > 1:
        raise IllegalMoveError(
            f"{wanted} could spend either die: write {listed(fits)}",
            reason="move_needs_die",
            move=str(wanted),
            moves=list(map(str, fits)),
        )
    return fits[0] if fits else None
