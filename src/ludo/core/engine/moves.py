"""Where a pawn may go.

This file, `landings`, `turns` and `sides` are the only copy of the rules. They are plain functions over
integers, which the library calls as they are and `ludo.compiled` compiles, so they allocate nothing and raise
nothing. What they read from the board is a constant when compiled, so no board pays for another's rules.

Choices made where the rulebook is silent:
- A blockade bars the squares ahead of a pawn, never the one that it stands on, nor its own colour.
- A wall on a safe square is still a wall.
- A wrong number on a ladder's rung is no overshoot, so it gives no right to pass.
"""

from collections.abc import Sequence

from ludo.core.boards import BOARDS
from ludo.core.boards.board import LAST_STEP, START, YARD, Board, steps_of
from ludo.core.engine.sides import rival_squares
from ludo.core.engine.state import (
    BOUNCE,
    EXACT,
    FACES,
    LADDER,
    PAIRED,
    SLOTS,
    TURN,
    WALL,
    State,
    Switches,
)

# Why a pawn has no destination.
ALREADY_FINISHED = -1
NEEDS_ENTRY_ROLL = -2
WRONG_RUNG = -3
OVERSHOOTS = -4
BLOCKED = -5

# A choice is a pawn's slot, 0 to 3, or this.
PASS = SLOTS

_STEPS = range(LAST_STEP + 1)
_STOPPERS = len(_STEPS)  # + step, in `open_destinations`: the walls that would stop the pawn
_ALWAYS = 1 << YARD  # a wall that is always there, and stops just the pawns that have no destination


def walls_for(state: State, switches: Switches, seat: int) -> int:
    """The steps of a seat's route that it can neither pass nor land on."""
    if switches.blockades != WALL:
        return 0
    pairs = rival_squares(state, switches, seat, PAIRED)
    return steps_of(switches.board, seat, pairs)


def _crossed(step: int, die: int) -> int:
    """The steps that a pawn would pass or land on, were its route endless."""
    return 1 << START if step == YARD else (1 << die) - 1 << step + 1


def destination(switches: Switches, step: int, die: int, walls: int) -> int:
    """The step on which `die` lands a pawn, or the reason (below zero) that it cannot move."""
    lap_end, finish = switches.board.lap_end, switches.board.finish
    if step >= finish:
        return ALREADY_FINISHED
    end = step + die
    if step == YARD:
        if not switches.entry_rolls >> die & 1:
            return NEEDS_ENTRY_ROLL
        end = START
    elif switches.finish == LADDER:
        if step >= lap_end:
            return step + 1 if die == step + 1 - lap_end else WRONG_RUNG
        if end > lap_end:
            return OVERSHOOTS
    elif end > finish and switches.finish != BOUNCE:
        return OVERSHOOTS
    if walls & _crossed(step, die):
        return BLOCKED
    return end if end <= finish else max(finish - (end - finish), lap_end + 1)


def _tabulate(board: Board, finish: int, may_enter: int, die: int) -> tuple[int, ...]:
    blank = Switches._make(0 for _ in Switches._fields)
    switches = blank._replace(board=board, finish=finish, entry_rolls=may_enter << die)
    ends = [destination(switches, step, die, 0) for step in _STEPS]
    return (
        *ends,
        *(_crossed(step, die) & board.track_steps if ends[step] > 0 else _ALWAYS for step in _STEPS),
    )


# By the switches that `destination` reads: the board, the finish, and whether the die brings a pawn out.
OPEN_DESTINATIONS = {
    board: [
        [[_tabulate(board, finish, may_enter, die) for die in range(FACES + 1)] for may_enter in (0, 1)]
        for finish in (EXACT, BOUNCE, LADDER)
    ]
    for board in BOARDS.values()
}


def open_destinations(switches: Switches, die: int) -> Sequence[int]:
    """The `destination` from each step with no wall in the way, and then the _STOPPERS."""
    return OPEN_DESTINATIONS[switches.board][switches.finish][switches.entry_rolls >> die & 1][die]


def legal_choices(state: State, switches: Switches, die: int) -> int:
    """A mask of the mover's choices. Of pawns on one step, only the first is offered."""
    choices = possible_choices(state, switches, die)
    if switches.board.has_duties:
        return bound_choice(state, choices) or choices
    return choices


def possible_choices(state: State, switches: Switches, die: int) -> int:
    """The choices before any duty narrows them."""
    seat = state[TURN]
    walls = walls_for(state, switches, seat)
    first = SLOTS * seat
    a, b, c, d = state[first], state[first + 1], state[first + 2], state[first + 3]
    if switches.may_pass:
        return choices_pawn_by_pawn(state, switches, die, walls)
    # A short cut to the same answer, with no branch for the processor to guess.
    ends, walls = open_destinations(switches, die), walls | _ALWAYS
    choices = 0 if ends[_STOPPERS + a] & walls else 1
    choices += 2 if (ends[_STOPPERS + b] & walls == 0) & (b != a) else 0
    choices += 4 if (ends[_STOPPERS + c] & walls == 0) & (c != b) else 0
    choices += 8 if (ends[_STOPPERS + d] & walls == 0) & (d != c) else 0
    if switches.board.one_to_a_square:
        # A pawn can meet only those of its colour that are ahead of it.
        choices &= ~1 if (ends[a] == b) | (ends[a] == c) | (ends[a] == d) else ~0
        choices &= ~2 if (ends[b] == c) | (ends[b] == d) else ~0
        choices &= ~4 if ends[c] == d else ~0
    return choices


def choices_pawn_by_pawn(state: State, switches: Switches, die: int, walls: int) -> int:
    """The long way: it asks `destination` about each pawn, and allows a pass where one is due."""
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


def bound_choice(state: State, choices: int) -> int:
    """The one of `choices` that a duty binds the mover to, as a mask: the start first, then the yard."""
    first = SLOTS * state[TURN]
    on_start = 0
    for pawn in range(SLOTS):
        on_start |= (state[first + pawn] == START) << pawn
    return (choices & on_start or choices & 1) if state[first] == YARD else 0
