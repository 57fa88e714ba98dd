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
from ludo.core.engine.hand import CHOICES, MOST_IN_HAND, PASS
from ludo.core.engine.moves import legal_choices, possible_choices
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import (
    DIE,
    FACES,
    HELD,
    NOBODY,
    PLACED,
    RACING,
    SLOTS,
    STATE_SIZE,
    TURN,
    TWO_DICE,
    WINNER,
    State,
    Switches,
    copy_state,
)
from ludo.core.engine.turns import apply_choice, apply_roll

Chances = MutableSequence[float]  # by seat

DEEPEST = 2  # the most rolls that a search may look ahead, but it always completes a hand
# Rows of `Workspace.states` and `Workspace.chances`. The first ones hold the line of play being searched.
ROLLED = DEEPEST + MOST_IN_HAND
TRIED = ROLLED + 1  # + how many moves of the hand came before
SPARE = TRIED + MOST_IN_HAND  # which no search touches
STATE_ROWS = SPARE + 1
APPRAISED = TRIED + 1
RANKED = APPRAISED + 1  # + choice
CHANCE_ROWS = RANKED + CHOICES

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
    """Fill `chances` at a glance, for a position in which a roll is due and no die is held."""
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
                if possible_choices(scratch, switches, die):
                    return True
    return False


def willing_choices(state: State, switches: Switches, choices: int, scratch: State) -> int:
    if choices >> PASS & 1 and not may_wait(state, switches, scratch):
        return choices & ~(1 << PASS)
    return choices


def throw_size(switches: Switches) -> int:
    """The fewest rolls that make a hand."""
    return 2 if switches.hand == TWO_DICE else 1


def play_roll(switches: Switches, workspace: Workspace, use_table: bool, level: int, die: int) -> None:
    """From the state at `level`, roll `die`, and play as looks best at a glance.

    The state that this leaves is put at the next level, and so are its chances unless the die is held.
    """
    rolled = workspace.states[ROLLED]
    copy_state(workspace.states[level], rolled)
    choices = willing_choices(rolled, switches, apply_roll(rolled, switches, die), workspace.states[TRIED])
    if choices:
        play_hand(switches, workspace, use_table, level + 1, choices)
    else:
        copy_state(rolled, workspace.states[level + 1])
        if not rolled[HELD]:
            judge(rolled, switches, workspace, use_table, workspace.chances[level + 1])


def play_hand(switches: Switches, workspace: Workspace, use_table: bool, level: int, choices: int) -> None:
    """Try every way to play the hand at ROLLED. The best at a glance, and its chances, go to `level`."""
    rolled, chances = workspace.states[ROLLED], workspace.chances[TRIED]
    # The choices still untried after each move are packed in `untried`, since Numba cannot cache recursion.
    best, made, untried = -1.0, 0, choices
    while untried:
        if not untried & (1 << CHOICES) - 1:
            made, untried = made - 1, untried >> CHOICES
            continue
        choice = lowest_choice(untried)
        untried &= untried - 1
        tried = workspace.states[TRIED + made]
        copy_state(workspace.states[ROLLED + made], tried)
        apply_choice(tried, switches, choice)
        if tried[DIE]:
            made, untried = made + 1, untried << CHOICES | legal_choices(tried, switches)
            continue
        if contest_of(tried) == contest_of(rolled):
            judge(tried, switches, workspace, use_table, chances)
        else:
            award(rolled, switches, chances)
        if chances[rolled[TURN]] > best:
            best = chances[rolled[TURN]]
            copy_state(tried, workspace.states[level])
            copy_chances(chances, workspace.chances[level])


def lowest_choice(choices: int) -> int:
    choice = 0
    while not choices >> choice & 1:
        choice += 1
    return choice


def look_ahead(
    switches: Switches, workspace: Workspace, use_table: bool, depth: int, chances: Chances
) -> None:
    """Fill `chances` for `workspace.states[0]`: their mean over every fall of the next `depth` rolls.

    A hand that is begun is rolled to its end, and one that needs more rolls than are left is not begun.
    """
    start, throw = workspace.states[0], throw_size(switches)
    if (depth < throw and not start[HELD]) or (use_table and is_solved(start, switches)):
        judge(start, switches, workspace, use_table, chances)
        return
    for seat in range(switches.board.seats):
        chances[seat] = 0
    # The dice of the line being searched are the digits of `line`.
    level, line, weight = 0, 0, 1 / FACES
    while True:
        die, after, orders = line % FACES + 1, workspace.states[level + 1], 1
        if throw > 1 and level:  # Two dice are searched with the higher first, and stand for both orders.
            first = workspace.states[level][HELD]
            orders = (die <= first) + (die < first)
        if orders:
            play_roll(switches, workspace, use_table, level, die)
            if (after[HELD] or level + 1 + throw <= depth) and contest_of(after) == contest_of(start):
                level, line, weight = level + 1, line * FACES, weight / FACES
                continue
            for seat in range(switches.board.seats):
                chances[seat] += orders * weight * workspace.chances[level + 1][seat]
        while line % FACES == FACES - 1:
            if level == 0:
                return
            level, line, weight = level - 1, line // FACES, weight * FACES
        line += 1


def weigh_choices(
    state: State, switches: Switches, choices: int, workspace: Workspace, depth: int, use_table: bool
) -> int:
    """Put the chances after each choice at `workspace.chances[RANKED + choice]`, and return the best choice.

    The rest of a hand is played as looks best at a glance. With no choices, a roll is due, and the
    chances before it are put at `workspace.chances[RANKED]`.
    """
    best, best_score = 0, -1.0
    for choice in range(CHOICES):
        if choices >> choice & 1 or choices == choice == 0:
            chances = workspace.chances[RANKED + choice]
            copy_state(state, workspace.states[0])
            if choices:
                apply_choice(workspace.states[0], switches, choice)
                if workspace.states[0][DIE]:
                    copy_state(workspace.states[0], workspace.states[ROLLED])
                    play_hand(switches, workspace, use_table, 0, legal_choices(workspace.states[0], switches))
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
    best = lowest_choice(choices)
    for rolls in range(0, depth + 1, throw_size(switches)):
        if choices == 1 << best:
            break
        best = weigh_choices(state, switches, choices, workspace, rolls, depth > HARD_DEPTH)
        to_beat = workspace.chances[RANKED + best][state[TURN]] - _MARGINS[rolls]
        for choice in range(CHOICES):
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


LARGE_FUNCTIONS = (judge, may_wait, play_roll, play_hand, look_ahead, weigh_choices, choose_strong)
