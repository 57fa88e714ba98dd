"""Where a pawn may go, and what it captures there.

This file and `turns` are the only copy of the rules. They are plain functions over integers, which the
library calls as they are and `ludo.sim` compiles, so they allocate nothing and raise nothing.

Choices made where the rulebook is silent:
- A blockade bars the squares ahead of a pawn, never the one that it stands on, nor its own colour.
- A wall on a safe square is still a wall.
- A landing captures every lone rival on the square, of whatever colours.
- A wrong number on a ladder's rung is no overshoot, so it gives no right to pass.
"""

from ludo.core.board import FINISH, LAP_END, SEATS, START, TRACK_STEPS, YARD, route_of, steps_of
from ludo.core.state import (
    EXACT,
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

# Masks of steps.
_UNFINISHED = (1 << FINISH) - 1
_BEFORE_LAP_END = (1 << LAP_END) - 1
_RUNGS = _UNFINISHED - _BEFORE_LAP_END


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


def stopped_steps(switches: Switches, die: int, walls: int) -> tuple[int, int, int, int]:
    """The steps from which `die` cannot move a pawn: a mask for each rule that stops one."""
    needs_entry_roll = 0 if switches.entry_rolls >> die & 1 else 1 << YARD
    wrong_rung = overshoots = blocked = 0
    if switches.finish == EXACT:
        # The last die - 1 steps before the finish.
        overshoots = _UNFINISHED - (_UNFINISHED >> die - 1)
    elif switches.finish == LADDER:
        # The lap must end exactly, and then a 1 climbs from its last step, a 2 from the next, and so on.
        overshoots = _BEFORE_LAP_END - (_BEFORE_LAP_END >> die - 1)
        wrong_rung = _RUNGS & ~(1 << LAP_END + die - 1)
    if walls:
        blocked = steps_behind(walls, die) & TRACK_STEPS
        if walls >> START & 1 and not needs_entry_roll:
            blocked |= 1 << YARD
    return needs_entry_roll, wrong_rung, overshoots, blocked


def steps_behind(steps: int, distance: int) -> int:
    """The steps that lie 1 to `distance` behind any of a mask of track steps."""
    behind = 0
    while steps:
        hindmost = steps & -steps
        behind |= (hindmost << distance) - hindmost >> distance
        steps -= hindmost
    return behind


def landing(switches: Switches, step: int, die: int) -> int:
    """The step that `die` takes a pawn to, if nothing stops it."""
    end = START if step == YARD else step + die
    if switches.finish == EXACT:
        return end
    if switches.finish == LADDER:
        return step + 1 if step >= LAP_END else end
    return FINISH - (end - FINISH) if end > FINISH else end


def destination(switches: Switches, step: int, die: int, walls: int) -> int:
    """The step that a pawn reaches with `die`, or the reason (below zero) that it cannot move."""
    if step == FINISH:
        return ALREADY_FINISHED
    needs_entry_roll, wrong_rung, overshoots, blocked = stopped_steps(switches, die, walls)
    if needs_entry_roll >> step & 1:
        return NEEDS_ENTRY_ROLL
    if wrong_rung >> step & 1:
        return WRONG_RUNG
    if overshoots >> step & 1:
        return OVERSHOOTS
    return BLOCKED if blocked >> step & 1 else landing(switches, step, die)


def legal_choices(state: State, switches: Switches, die: int) -> int:
    """A mask of the mover's choices. Of pawns on one step, only the first is offered."""
    seat = state[TURN]
    walls = walls_for(state, switches, seat)
    needs_entry_roll, wrong_rung, overshoots, blocked = stopped_steps(switches, die, walls)
    free = _UNFINISHED ^ (needs_entry_roll | wrong_rung | blocked | overshoots)
    first = SLOTS * seat
    a, b, c, d = state[first], state[first + 1], state[first + 2], state[first + 3]
    # Written out, since every roll of every game comes through here.
    choices = free >> a & 1
    if b != a:
        choices += 2 * (free >> b & 1)
    if c != b:
        choices += 4 * (free >> c & 1)
    if d != c:
        choices += 8 * (free >> d & 1)
    if switches.may_pass and choices and (overshoots | blocked) & (1 << a | 1 << b | 1 << c | 1 << d):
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
