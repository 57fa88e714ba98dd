"""Who could capture a pawn, and how likely that is. The pawn is taken to stand on the step asked about."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

from ludo.core.boards.board import GAP_STEP, START, YARD, lap_steps_of, route_of, steps_of
from ludo.core.color import COLORS, Color
from ludo.core.engine.hand import die_of, drop_hand, start_of, take_die
from ludo.core.engine.landings import lost_squares, struck_squares
from ludo.core.engine.moves import GO_ROUND, end_of, landing_of, legal_choices, may_capture, way_home
from ludo.core.engine.sides import are_rivals, partner_of
from ludo.core.engine.state import (
    DIE,
    FACES,
    HELD,
    OCCUPIED,
    RACING,
    SEATED,
    SLOTS,
    TRIES,
    TURN,
    State,
    Switches,
)
from ludo.core.engine.turns import apply_choice, is_void, must_enter_to_move
from ludo.core.hands import CHOICES_IN_MASK, hand_of, held_of, throws


class Attacker(NamedTuple):
    color: Color
    step: int
    die: int  # where the pawn must spend several dice, their sum


class _Shots(NamedTuple):
    """What one rival's next hand could do to a pawn."""

    ways: list[tuple[int, int]]  # (start, pips)
    chance: float


def is_safe(state: State, switches: Switches, seat: int, step: int) -> bool:
    """Whether no rival that landed on its square would capture it, from however far it came."""
    state, square = _with_pawn(state, switches, seat, step)
    return not any(
        _loses(state, switches, seat, square, rival, landing)
        for rival in _rivals(state[SEATED], switches, seat)
        if (landing := meeting_step(state, switches, rival, square)) > 0
    )


def attackers_of(state: State, switches: Switches, seat: int, step: int) -> tuple[Attacker, ...]:
    """Each way in which a rival's next hand would capture it: clockwise, then by step."""
    return tuple(
        Attacker(COLORS[rival], start, pips)
        for rival, shots in _shots_at(tuple(state), switches, seat, step).items()
        for start, pips in shots.ways
    )


def risk_to(state: State, switches: Switches, seat: int, step: int) -> float:
    """The chance that, if each rival rolled now, with all its tries to enter, one could capture it."""
    misses = _misses(state, switches, seat, step)
    spared = prod(misses.values())
    if switches.roll_for_partner:
        # A finished partner rolls for the same pawns, with nothing held and no try used.
        for rival, miss in _misses(_turned_to(state, seat), switches, seat, step).items():
            spared *= 1 if state[RACING] >> partner_of(switches.board, rival) & 1 else miss
    return round(1.0 - spared, 6)


def meeting_step(state: State, switches: Switches, seat: int, square: int) -> int:
    """The step at which a seat's pawns can reach a square (a mask), or -1."""
    goes_round = way_home(state, switches, seat) == GO_ROUND
    return (lap_steps_of if goes_round else steps_of)(switches.board, seat, square).bit_length() - 1


def landings_of(state: State, switches: Switches, seat: int) -> Iterator[tuple[int, int, int]]:
    """(start, die, landing) of every move that a seat would have with one die."""
    turned = _turned_to(state, seat)
    for die in range(1, FACES + 1):
        turned[DIE] = die
        for choice in CHOICES_IN_MASK[legal_choices(turned, switches) & (1 << SLOTS) - 1]:
            yield start_of(turned, choice), die, landing_of(turned, switches, choice)


def _misses(state: State, switches: Switches, seat: int, step: int) -> dict[int, float]:
    """For each rival that is racing, the chance that its next turn could not capture it."""
    return {
        rival: (1 - shots.chance) ** _tries_of(state, switches, rival)
        for rival, shots in _shots_at(tuple(state), switches, seat, step).items()
    }


@lru_cache(maxsize=256)
def _shots_at(state: tuple[int, ...], switches: Switches, seat: int, step: int) -> dict[int, _Shots]:
    supposed, square = _with_pawn(list(state), switches, seat, step)
    find = _shots_with_hand if switches.hand else _shots_with_one_die
    rivals = _rivals(state[RACING] if square else 0, switches, seat)
    return {rival: find(supposed, switches, seat, square, rival) for rival in rivals}


def _shots_with_one_die(state: State, switches: Switches, seat: int, square: int, rival: int) -> _Shots:
    ways = [
        (start, die)
        for start, die, landing in sorted(landings_of(state, switches, rival))
        if _loses(state, switches, seat, square, rival, landing)
    ]
    return _Shots(ways, len({die for _, die in ways}) / FACES)


def _shots_with_hand(state: State, switches: Switches, seat: int, square: int, rival: int) -> _Shots:
    """A rival in the middle of rolling keeps the dice that it holds."""
    ways: set[tuple[int, int]] = set()
    chance, is_rolling = 0.0, state[TURN] == rival and not state[DIE]
    for dice, weight in throws(switches, held_of(state) if is_rolling else ()):
        rolled = _turned_to(state, rival)
        rolled[HELD] = state[HELD] if is_rolling else 0
        for die in dice:
            if not is_void(rolled, die):
                take_die(rolled, switches, die)
        pawns = [(step, step, 0) for step in rolled[SLOTS * rival : SLOTS * rival + SLOTS]]
        found = set(_hits(rolled, switches, seat, square, pawns)) if rolled[DIE] else set()
        ways |= found
        chance += weight * bool(found)
    return _Shots(sorted(ways), chance)


def _hits(
    state: State, switches: Switches, seat: int, square: int, pawns: list[tuple[int, int, int]]
) -> Iterator[tuple[int, int]]:
    """Each way to play the hand on to a capture there. `pawns` are the mover's: (step, start, pips spent)."""
    rival = state[TURN]
    if not _is_within_reach(state, switches, square):
        return
    for choice in CHOICES_IN_MASK[legal_choices(state, switches)]:
        landing, die = landing_of(state, switches, choice), die_of(state, choice)
        # Of pawns on one step, the one that has spent least could as well make the move.
        pawn = min((each for each in pawns if each[0] == start_of(state, choice)), key=lambda each: each[2])
        if _loses(state, switches, seat, square, rival, landing) and may_capture(state, switches, choice):
            yield pawn[1], pawn[2] + die
        elif state[HELD]:
            after, others = list(state), list(pawns)
            apply_choice(after, switches, choice)
            after[OCCUPIED + seat] |= square
            others.remove(pawn)
            if after[DIE]:
                moved = end_of(state, switches, choice), pawn[1], pawn[2] + die
                yield from _hits(after, switches, seat, square, [*others, moved])


def _is_within_reach(state: State, switches: Switches, square: int) -> bool:
    """A quick test that spares most searches: whether the whole hand could carry a pawn that far."""
    board, seat = switches.board, state[TURN]
    target = lap_steps_of(board, seat, square).bit_length() - 1
    pips = sum(hand_of(state))
    steps = (START if step == YARD else step for step in state[SLOTS * seat : SLOTS * seat + SLOTS])
    return any((target % GAP_STEP - step % GAP_STEP) % board.track_length <= pips for step in steps)


def _turned_to(state: State, seat: int) -> State:
    turned = list(state)
    turned[TURN] = seat
    drop_hand(turned)
    return turned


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
