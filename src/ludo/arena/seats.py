"""What plain play works out once for each seat. Most moves meet nobody, and so can be looked up."""

from functools import lru_cache
from typing import NamedTuple

from ludo.core.boards.board import LAST_STEP
from ludo.core.engine.moves import open_destinations
from ludo.core.engine.state import FACES, OCCUPIED, SLOTS, Switches
from ludo.core.move import Move


class Seat(NamedTuple):
    first_slot: int
    others: list[int]  # where the state has the squares that each other player occupies
    # By die and by step: the move, and the squares that must be empty for it to be just that.
    quiet_moves: list[list[tuple[Move, int]]]


@lru_cache(maxsize=64)
def seat_of(switches: Switches, seated: int, seat: int) -> Seat:
    board, route = switches.board, switches.board.routes[seat]

    def quiet(step: int, die: int) -> tuple[Move, int]:
        landing = open_destinations(switches, die)[step]
        return Move(step, board.jumps[landing]), route[landing] | route[board.jumps[landing]]

    return Seat(
        SLOTS * seat,
        [OCCUPIED + other for other in range(board.seats) if seated >> other & 1 and other != seat],
        [[quiet(step, die) for step in range(LAST_STEP + 1)] for die in range(FACES + 1)],
    )
