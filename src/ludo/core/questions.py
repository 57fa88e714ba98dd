"""Who could capture a pawn, and how likely that is. The pawn is taken to stand on the step asked about."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo.core.boards.board import route_of, steps_of
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.landings import lost_squares, struck_squares
from ludo.core.engine.moves import legal_choices, open_destinations
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import DIE, FACES, OCCUPIED, RACING, SEATED, SLOTS, TRIES, TURN, State, Switches
from ludo.core.engine.turns import must_enter_to_move


class Attacker(NamedTuple):
    color: Color
    step: int
    die: int


def is_safe(state: State, switches: Switches, seat: int, step: int) -> bool:
    """Whether no rival that landed on its square would capture it, from however far it came."""
    state, square = _with_pawn(state, switches, seat, step)
    return not any(
        _loses(state, switches, seat, square, rival, landing.bit_length() - 1)
        for rival in _rivals(state[SEATED], switches, seat)
        if (landing := steps_of(switches.board, rival, square))
    )


def attackers_of(state: State, switches: Switches, seat: int, step: int) -> tuple[Attacker, ...]:
    """Each move that would capture it, if its rival rolled now: clockwise, hindmost pawn first."""
    state, square = _with_pawn(state, switches, seat, step)
    return tuple(
        Attacker(COLORS[rival], start, die)
        for rival in _rivals(state[RACING] if square else 0, switches, seat)
        for start, die, landing in sorted(landings_of(state, switches, rival))
        if _loses(state, switches, seat, square, rival, landing)
    )


def risk_to(state: State, switches: Switches, seat: int, step: int) -> float:
    """The chance that, if each rival rolled now, with all its tries to enter, one could capture it."""
    hits = {(SEAT[color], die) for color, _, die in attackers_of(state, switches, seat, step)}
    spared = 1.0
    for rival in range(switches.board.seats):
        miss = 1 - sum(hitter == rival for hitter, _ in hits) / FACES
        spared *= miss ** _tries_of(state, switches, rival)
    return round(1 - spared, 6)


def landings_of(state: State, switches: Switches, seat: int) -> Iterator[tuple[int, int, int]]:
    """(start, die, landing) of every move that a seat would have, were it to roll now."""
    turned = list(state)
    turned[TURN] = seat
    for die in range(1, FACES + 1):
        choices = legal_choices(turned, switches, die)
        for pawn in range(SLOTS):
            if choices >> pawn & 1:
                start = state[SLOTS * seat + pawn]
                yield start, die, open_destinations(switches, die)[start]


def _tries_of(state: State, switches: Switches, seat: int) -> int:
    """A seat's rolls to find a move. All entries land on one square, so each miss is a failed try."""
    if not must_enter_to_move(state, switches.board, seat):
        return 1
    is_trying = state[TURN] == seat and not state[DIE]
    return switches.entry_tries - (state[TRIES] if is_trying else 0)


def _with_pawn(state: State, switches: Switches, seat: int, step: int) -> tuple[State, int]:
    """Rivals meet a seat only through its masks, so that is where a pawn that is not there is put."""
    square, supposed = route_of(switches.board, seat)[step], list(state)
    supposed[OCCUPIED + seat] |= square
    return supposed, square


def _rivals(among: int, switches: Switches, seat: int) -> list[int]:
    seats = range(switches.board.seats)
    return [other for other in seats if among >> other & 1 and are_rivals(switches, seat, other)]


def _loses(state: State, switches: Switches, seat: int, square: int, rival: int, landing: int) -> bool:
    struck = struck_squares(state, switches, rival, landing)
    return lost_squares(state, switches, rival, seat, struck & square) != 0
