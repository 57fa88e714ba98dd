"""Where a pawn may go, and what it captures there.

This file and `turns` are the only copy of the rules. They are plain functions over integers, which the
library calls as they are and `ludo.compiled` compiles, so they allocate nothing and raise nothing.

Choices made where the rulebook is silent:
- A blockade bars the squares ahead of a pawn, never the one that it stands on, nor its own colour.
- A wall on a safe square is still a wall.
- A landing captures every lone rival on the square, of whatever colours.
- A wrong number on a ladder's rung is no overshoot, so it gives no right to pass.
"""

from collections.abc import Sequence

from ludo.core.boards.cross import FINISH, LAP_END, SEATS, START, YARD, route_of, steps_of
from ludo.core.engine.state import (
    BOUNCE,
    EXACT,
    FACES,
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
    return neighbours if switches.teams else neighbours | state[masks + (seat ^ 2)]


def walls_for(state: State, switches: Switches, seat: int) -> int:
    """The steps of a seat's route that it can neither pass nor land on."""
    if switches.blockades != WALL:
        return 0
    pairs = rival_squares(state, switches, seat, PAIRED)
    return steps_of(seat, pairs) if pairs else 0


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


def _tabulate(finish: int, may_enter: int, die: int) -> tuple[int, ...]:
    blank = Switches._make(0 for _ in Switches._fields)
    switches = blank._replace(finish=finish, entry_rolls=may_enter << die)
    return tuple(destination(switches, step, die, 0) for step in range(FINISH + 1))


# By the switches that `destination` reads: the finish, and whether the die brings a pawn out.
OPEN_DESTINATIONS = [
    [[_tabulate(finish, may_enter, die) for die in range(FACES + 1)] for may_enter in (0, 1)]
    for finish in (EXACT, BOUNCE, LADDER)
]


def open_destinations(switches: Switches, die: int) -> Sequence[int]:
    """The `destination` from each step with no wall in the way, looked up for speed."""
    return OPEN_DESTINATIONS[switches.finish][switches.entry_rolls >> die & 1][die]


def legal_choices(state: State, switches: Switches, die: int) -> int:
    """A mask of the mover's choices. Of pawns on one step, only the first is offered."""
    seat = state[TURN]
    walls = walls_for(state, switches, seat)
    first = SLOTS * seat
    a, b, c, d = state[first], state[first + 1], state[first + 2], state[first + 3]
    is_wall_near = walls and (walls >> a | walls >> b | walls >> c | walls >> d) & (2 << die) - 2
    if is_wall_near or switches.may_pass:
        return choices_pawn_by_pawn(state, switches, die, walls)
    # A short cut to the same answer: with no wall 1 to `die` steps ahead of any pawn, the table tells.
    ends = open_destinations(switches, die)
    choices = 1 if ends[a] > 0 else 0
    choices += 2 if (ends[b] > 0) & (b != a) else 0
    choices += 4 if (ends[c] > 0) & (c != b) else 0
    choices += 8 if (ends[d] > 0) & (d != c) else 0
    return choices


def choices_pawn_by_pawn(state: State, switches: Switches, die: int, walls: int) -> int:
    """`legal_choices` in full: it asks `destination` about each pawn, and allows a pass where one is due."""
    seat = state[TURN]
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
    square = route_of(seat)[end]
    if not square & rival_squares(state, switches, seat, OCCUPIED) or square & switches.safe_squares:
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
    state[SLOTS * seat + pawn] = end
    sort_pawns(state, seat)
    if route_of(seat)[end] & rival_squares(state, switches, seat, OCCUPIED):
        return capture(state, switches, seat, end)
    return 0


def capture(state: State, switches: Switches, seat: int, end: int) -> int:
    """Send the victims of a landing back to their yards. Returns how many pawns they are."""
    victims, square = victims_at(state, switches, seat, end), route_of(seat)[end]
    captured = 0
    for other in range(SEATS):
        if victims >> other & 1:
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                if route_of(other)[state[slot]] == square:
                    state[slot] = YARD
                    captured += 1
            sort_pawns(state, other)
    return captured
