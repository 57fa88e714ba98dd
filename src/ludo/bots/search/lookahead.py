"""How the strong bots judge positions and choose moves. It runs both plain and compiled.

It sees no dice to come. Chances are by seat, and are those of the *contest* now being played: for the win or,
once `play_on` has its winner, for the next place. Partners who play for the win both have their team's.
"""

from collections.abc import MutableSequence
from functools import partial
from typing import Any, NamedTuple

from ludo.bots.network.features import is_team_race
from ludo.bots.network.layout import DATA_FOLDER
from ludo.bots.network.plain import appraise
from ludo.bots.search.endgame import StoredTable, is_solved, read_table, solved_chance
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.moves import PASS, legal_choices
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import (
    FACES,
    NOBODY,
    PLACED,
    RACING,
    SLOTS,
    STATE_SIZE,
    TURN,
    WINNER,
    State,
    Switches,
    copy_state,
)
from ludo.core.engine.turns import apply_choice, apply_roll

Chances = MutableSequence[float]  # by seat

DEEPEST = 2  # the most rolls that a search may look ahead
# Rows of `Workspace.states` and `Workspace.chances`. The first ones hold the line of play being searched.
ROLLED = DEEPEST + 1
TRIED = ROLLED + 1
STATE_ROWS = TRIED + 1
APPRAISED = TRIED + 1
RANKED = APPRAISED + 1  # + choice
CHANCE_ROWS = RANKED + PASS + 1

_STORED_TABLE = StoredTable(partial(read_table, DATA_FOLDER))

HARD_DEPTH = 0
EXPERT_DEPTH = DEEPEST
# By depth: a move that trails the best by more than this chance is not searched a roll deeper.
_MARGINS = (0.02, 0.003, 0.0)


class Workspace(NamedTuple):
    """Lists in plain play, and arrays for compiled code, which allocates nothing. One thread at a time."""

    evaluator: Any
    table: Any
    states: Any
    chances: Any


def plain_workspace() -> Workspace:
    states = [[0] * STATE_SIZE for _ in range(STATE_ROWS)]
    return Workspace(None, _STORED_TABLE, states, [[0.0] * MOST_SEATS for _ in range(CHANCE_ROWS)])


def contest_of(state: State) -> int:
    """A number that changes just when a contest is decided."""
    return 0 if state[WINNER] == NOBODY else state[PLACED]


def judge(state: State, switches: Switches, workspace: Workspace, use_table: bool, chances: Chances) -> None:
    """Fill `chances` at a glance, for a position in which a roll is due."""
    mover, seats = state[TURN], switches.board.seats
    if use_table and is_solved(state, switches):
        for seat in range(seats):
            chances[seat] = 0
        chances[mover] = solved_chance(workspace.table, state, switches)
        chances[partner_of(switches.board, mover)] = 1 - chances[mover]
        return
    appraised = workspace.chances[APPRAISED]
    appraise(state, switches, workspace.evaluator, appraised)
    for seat in range(seats):
        away = (seat - mover) % seats
        chances[seat] = appraised[away % (seats // 2) if is_team_race(state, switches) else away]


def award(state: State, switches: Switches, chances: Chances) -> None:
    """Fill `chances` for a contest that the mover is about to win."""
    for seat in range(switches.board.seats):
        chances[seat] = seat == state[TURN] or (
            is_team_race(state, switches) and seat == partner_of(switches.board, state[TURN])
        )


def copy_chances(source: Chances, target: Chances) -> None:
    for seat in range(MOST_SEATS):
        target[seat] = source[seat]


def _progress(state: State, seat: int) -> int:
    steps = 0
    for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
        steps += state[slot]
    return steps


def may_wait(state: State, switches: Switches, scratch: State) -> bool:
    """Whether someone further behind than the mover has a roll that moves a pawn.

    Only then do the bots pass. The hindmost player who can move always does, so their games end.
    """
    copy_state(state, scratch)
    for seat in range(switches.board.seats):
        if state[RACING] >> seat & 1 and _progress(state, seat) < _progress(state, state[TURN]):
            scratch[TURN] = seat
            for die in range(1, FACES + 1):
                if legal_choices(scratch, switches, die):
                    return True
    return False


def willing_choices(state: State, switches: Switches, choices: int, scratch: State) -> int:
    if choices >> PASS and not may_wait(state, switches, scratch):
        return choices & ~(1 << PASS)
    return choices


def play_roll(switches: Switches, workspace: Workspace, use_table: bool, level: int, die: int) -> None:
    """From the state at `level`, play `die` as looks best at a glance.

    The state that this leaves, and its chances, are put at the next level.
    """
    rolled, tried, chances = workspace.states[ROLLED], workspace.states[TRIED], workspace.chances[TRIED]
    copy_state(workspace.states[level], rolled)
    mover = rolled[TURN]
    choices = willing_choices(rolled, switches, apply_roll(rolled, switches, die), tried)
    best = -1.0
    for choice in range(PASS + 1):
        if choices >> choice & 1 or choices == choice == 0:
            copy_state(rolled, tried)
            if choices:
                apply_choice(tried, switches, choice)
            if contest_of(tried) == contest_of(rolled):
                judge(tried, switches, workspace, use_table, chances)
            else:
                award(rolled, switches, chances)
            if chances[mover] > best:
                best = chances[mover]
                copy_state(tried, workspace.states[level + 1])
                copy_chances(chances, workspace.chances[level + 1])


def look_ahead(
    switches: Switches, workspace: Workspace, use_table: bool, depth: int, chances: Chances
) -> None:
    """Fill `chances` for `workspace.states[0]`: their mean over every fall of the next `depth` rolls."""
    start = workspace.states[0]
    if depth == 0 or (use_table and is_solved(start, switches)):
        judge(start, switches, workspace, use_table, chances)
        return
    for seat in range(switches.board.seats):
        chances[seat] = 0
    # The dice of the line being searched are the digits of `line`, since Numba cannot cache recursion.
    level, line, weight = 0, 0, 1 / FACES
    while True:
        play_roll(switches, workspace, use_table, level, line % FACES + 1)
        if level + 1 < depth and contest_of(workspace.states[level + 1]) == contest_of(start):
            level, line, weight = level + 1, line * FACES, weight / FACES
            continue
        for seat in range(switches.board.seats):
            chances[seat] += weight * workspace.chances[level + 1][seat]
        while line % FACES == FACES - 1:
            if level == 0:
                return
            level, line, weight = level - 1, line // FACES, weight * FACES
        line += 1


def weigh_choices(
    state: State, switches: Switches, choices: int, workspace: Workspace, depth: int, use_table: bool
) -> int:
    """Put the chances after each choice at `workspace.chances[RANKED + choice]`, and return the best choice.

    With no choices, a roll is due, and the chances before it are put at `workspace.chances[RANKED]`.
    """
    best, best_score = 0, -1.0
    for choice in range(PASS + 1):
        if choices >> choice & 1 or choices == choice == 0:
            chances = workspace.chances[RANKED + choice]
            copy_state(state, workspace.states[0])
            if choices:
                apply_choice(workspace.states[0], switches, choice)
            is_decided = contest_of(workspace.states[0]) != contest_of(state)
            if is_decided:
                award(state, switches, chances)
            else:
                look_ahead(switches, workspace, use_table, depth, chances)
            # A win now comes before one that is merely certain, and of equal moves the pawn furthest on.
            score = chances[state[TURN]] + is_decided
            if score > best_score or (score == best_score and choice != PASS):
                best, best_score = choice, score
    return best


def choose_strong(state: State, switches: Switches, choices: int, workspace: Workspace, depth: int) -> int:
    """The choice of `hard` (HARD_DEPTH: the network alone) or of `expert` (EXPERT_DEPTH)."""
    choices = willing_choices(state, switches, choices, workspace.states[TRIED])
    best = 0
    while not choices >> best & 1:
        best += 1
    for rolls in range(depth + 1):
        if choices == 1 << best:
            break
        best = weigh_choices(state, switches, choices, workspace, rolls, depth > HARD_DEPTH)
        to_beat = workspace.chances[RANKED + best][state[TURN]] - _MARGINS[rolls]
        for choice in range(PASS + 1):
            if workspace.chances[RANKED + choice][state[TURN]] < to_beat:
                choices &= ~(1 << choice)
    return best


def think(
    state: State, switches: Switches, choices: int, workspace: Workspace, depth: int, is_coaching: bool
) -> int:
    """A bot prunes as it goes. The coach weighs every choice in full."""
    if is_coaching:
        return weigh_choices(state, switches, choices, workspace, depth, True)
    return choose_strong(state, switches, choices, workspace, depth)


LARGE_FUNCTIONS = (judge, may_wait, play_roll, look_ahead, weigh_choices, choose_strong)
