"""Who plays with whom, and against whom. Like `moves`, this is compiled as it stands."""

from ludo.core.boards.board import Board
from ludo.core.engine.state import FOR_PARTNER, TURN, State, Switches


def partner_of(board: Board, seat: int) -> int:
    """The seat opposite."""
    return (seat + board.seats // 2) % board.seats


def roller_of(state: State, switches: Switches) -> int:
    """Whose turn it is: the seat whose pawns move, or its finished partner."""
    if switches.roll_for_partner and state[FOR_PARTNER]:
        return partner_of(switches.board, state[TURN])
    return state[TURN]


def are_rivals(switches: Switches, seat: int, other: int) -> bool:
    return other != seat and not (switches.teams != 0 and other == partner_of(switches.board, seat))


def rival_squares(state: State, switches: Switches, seat: int, masks: int) -> int:
    """The union of the OCCUPIED or the PAIRED masks of a seat's rivals."""
    if switches.board.seats == 4:  # the same as the loop below, which is slower
        neighbours = state[masks + (seat ^ 1)] | state[masks + (seat ^ 3)]
        return neighbours if switches.teams else neighbours | state[masks + (seat ^ 2)]
    squares = 0
    for other in range(switches.board.seats):
        squares |= state[masks + other] if are_rivals(switches, seat, other) else 0
    return squares
