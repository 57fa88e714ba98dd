"""Where a pawn may go, and what it captures there.

This file and `turns` are the only copy of the rules. They are plain functions over integers, which the
library calls as they are and `ludo.sim` compiles, so they allocate nothing and raise nothing.

Choices made where the rulebook is silent:
- A blockade bars the squares ahead of a pawn, never the one that it stands on, nor its own colour.
- A wall on a safe square is still a wall.
- A landing captures every lone rival on the square, of whatever colours.
- A wrong number on a ladder's rung is no overshoot, so it gives no right to pass.
"""

from ludo.core.board import FINISH, LAP_END, SEATS, START, YARD, squares_of, steps_of
from ludo.core.state import (
    BOUNCE,
    LADDER,
    NO_BLOCKADES,
    OCCUPIED,
    PAIRED,
    SLOTS,
    TURN,
    WALL,
    State,
    Switches,
    sort_pawns,
)

# Why a pawn has no destination.
ALREADY_FINISHED = -1
NEEDS_ENTRY_ROLL = -2
WRONG_RUNG = -3
OVERSHOOTS = -4
BLOCKED = -5

# A choice is a pawn's slot, 0 to 3, or this.
PASS = SLOTS


def partner_of(seat: int) -> int:
    return seat ^ 2


def are_rivals(switches: Switches, seat: int, other: int) -> bool:
    return other != seat and not (switches.teams != 0 and other == partner_of(seat))


def rival_squares(state: State, switches: Switches, seat: int, masks: int) -> int:
    """The union of the OCCUPIED or the PAIRED masks of a seat's rivals."""
    neighbours = state[masks + (seat ^ 1)] | state[masks + (seat ^ 3)]
    return neighbours if switches.teams else neighbours | state[masks + partner_of(seat)]


def walls_for(state: State, switches: Switches, seat: int) -> int:
    """The steps of a seat's route that it can neither pass nor land on."""
    if switches.blockades != WALL:
        return 0
    return steps_of(seat, rival_squares(state, switches, seat, PAIRED))


def destination(switches: Switches, step: int, die: int, walls: int) -> int:
    """The step that a pawn reaches with `die`, or the reason (below zero) that it cannot move."""
    if step == FINISH:
        return ALREADY_FINISHED
    end = step + die
    if step == YARD:
        if not switches.entry_rolls >> die & 1:
            return NEEDS_ENTRY_ROLL
        end = START
    elif switches.finish == LADDER:
        if step >= LAP_END:
            return step + 1 if die == step + 1 - LAP_END else WRONG_RUNG
        if end > LAP_END:
            return OVERSHOOTS
    elif end > FINISH:
        return FINISH - (end - FINISH) if switches.finish == BOUNCE else OVERSHOOTS
    steps_crossed = (2 << end) - (2 << step)
    return BLOCKED if walls & steps_crossed else end


def legal_choices(state: State, switches: Switches, die: int) -> int:
    """A mask of the mover's choices. Of pawns on one step, only the first is offered."""
    seat = state[TURN]
    walls = walls_for(state, switches, seat)
    choices = 0
    is_stopped = False
    previous = -1
    for pawn in range(SLOTS):
        step = state[SLOTS * seat + pawn]
        if step != previous:
            end = destination(switches, step, die, walls)
            if end > 0:
                choices |= 1 << pawn
            elif end in (BLOCKED, OVERSHOOTS):
                is_stopped = True
        previous = step
    if switches.may_pass and is_stopped and choices:
        choices |= 1 << PASS
    return choices


def victims_at(state: State, switches: Switches, seat: int, end: int) -> int:
    """A mask of the seats that lose pawns when `seat` lands on its step `end`."""
    square = squares_of(seat, 1 << end) & ~switches.safe_squares
    if not square & rival_squares(state, switches, seat, OCCUPIED):
        return 0
    victims = 0
    for other in range(SEATS):
        is_shielded = switches.blockades != NO_BLOCKADES and state[PAIRED + other] & square != 0
        if are_rivals(switches, seat, other) and state[OCCUPIED + other] & square and not is_shielded:
            victims |= 1 << other
    return victims


def move_pawn(state: State, switches: Switches, pawn: int, end: int) -> int:
    """Land one of the mover's pawns on `end`. Returns how many pawns it captures."""
    seat = state[TURN]
    victims = victims_at(state, switches, seat, end)
    state[SLOTS * seat + pawn] = end
    sort_pawns(state, seat)
    captured = 0
    if victims:
        square = squares_of(seat, 1 << end)
        for other in range(SEATS):
            if victims >> other & 1:
                for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                    if squares_of(other, 1 << state[slot]) == square:
                        state[slot] = YARD
                        captured += 1
                sort_pawns(state, other)
    return captured
