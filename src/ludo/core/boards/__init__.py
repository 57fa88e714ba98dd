"""A file for each board: its route, its marked squares, and where each lies in the picture."""

import copyreg

from ludo.core.boards.board import Board
from ludo.core.boards.cross import CROSS
from ludo.core.boards.danish import DANISH
from ludo.core.boards.german import GERMAN
from ludo.core.boards.six_arms import SIX_ARMS

__all__ = ["BOARDS", "CROSS", "DANISH", "GERMAN", "SIX_ARMS", "Board"]

BOARDS = {board.name: board for board in (CROSS, SIX_ARMS, GERMAN, DANISH)}


def board_named(name: str) -> Board:
    return BOARDS[name]


# There is one of each, so a pickle or a copy holds only its name.
copyreg.pickle(Board, lambda board: (board_named, (board.name,)))
