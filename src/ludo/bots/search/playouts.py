"""Plays a position out many times, with the luck of the dice taken out. It runs both plain and compiled.

A hand's luck is the chances after it, less their mean over every hand. That is zero on average whatever
the network's errors, so taking it from a game's outcome narrows the spread and adds no bias.
"""

from typing import Any

from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import (
    SPARE,
    TRIED,
    Chances,
    Workspace,
    award,
    contest_of,
    judge,
    play_roll,
)
from ludo.compiled.policies import choose_medium
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.dice import seeded_die, splitmix64
from ludo.core.engine.hand import CHOICES, PASS
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.sides import roller_of
from ludo.core.engine.state import DIE, FACES, HELD, SIX, TURN, TWO_DICE, State, Switches, copy_state
from ludo.core.engine.turns import apply_choice, apply_roll, is_void

# Rows of `Workspace.states`. A hand's last die is rolled at row 0, and leaves row 1.
_NOW, _BEGUN = 2, 3


def play_out(
    state: State,
    switches: Switches,
    choice: int,
    resigned: int,
    workspace: Workspace,
    use_table: bool,
    seed: int,
    first: int,
    outcomes: Any,
) -> None:
    """Fill each row of `outcomes`, by seat, from one game. The games are numbered from `first`.

    If dice await moves, `choice` is played first, and must finish the hand. `resigned` is a mask of seats.
    """
    now, after, rolls_made = workspace.states[_NOW], workspace.chances[1], workspace.states[SPARE]
    seats, contest = switches.board.seats, contest_of(state)
    for game in range(len(outcomes)):
        outcome, dice = outcomes[game], splitmix64(seed, first + game)
        for seat in range(MOST_SEATS):
            outcome[seat] = rolls_made[seat] = 0
        copy_state(state, now)
        if now[DIE]:
            apply_choice(now, switches, choice)
        if contest_of(now) != contest:
            award(state, switches, after)
        elif not now[HELD]:
            judge(now, switches, workspace, use_table, after)
        while contest_of(now) == contest and not (use_table and is_solved(now, switches)):
            roller = roller_of(now, switches)
            die = _next_die(dice, rolls_made, roller)
            if switches.hand:
                _add_every_hand(switches, resigned, workspace, use_table, outcome)
                while _is_held(now, switches, die):
                    apply_roll(now, switches, die)
                    die = _next_die(dice, rolls_made, roller)
                _play_last_die(now, switches, resigned, workspace, use_table, die)
            else:
                for later in range(FACES):  # The die that fell is tried last, so that its result is left.
                    _play_last_die(now, switches, resigned, workspace, use_table, (die + later) % FACES + 1)
                    for seat in range(seats):
                        outcome[seat] += after[seat] / FACES
            for seat in range(seats):
                outcome[seat] -= after[seat]
            copy_state(workspace.states[1], now)
        for seat in range(seats):
            outcome[seat] += after[seat]


def _next_die(dice: int, rolls_made: State, seat: int) -> int:
    """Each seat has its own stream, so that an extra roll after one choice shifts nobody else's dice."""
    rolls_made[seat] += 1
    return seeded_die(dice, MOST_SEATS * (rolls_made[seat] - 1) + seat)


def _is_held(state: State, switches: Switches, die: int) -> bool:
    """Whether a hand of several dice would still be incomplete with `die`."""
    if switches.hand == TWO_DICE:
        return state[HELD] == 0
    return die == SIX and not is_void(state, die)


def _add_every_hand(
    switches: Switches, resigned: int, workspace: Workspace, use_table: bool, outcome: Chances
) -> None:
    """Add the mean of the chances after each way in which the hand at _NOW can be completed and played."""
    now, begun = workspace.states[_NOW], workspace.states[_BEGUN]
    is_throw = switches.hand == TWO_DICE and now[HELD] == 0
    copy_state(now, begun)
    weight = 1 / FACES
    # A round for each higher die of a throw, which stands for both orders, or for each six that is banked.
    for higher in range(1, FACES + 1):
        if is_throw:
            copy_state(now, begun)
            apply_roll(begun, switches, higher)
        for die in range(1, (higher if is_throw else FACES) + 1):
            if not _is_held(begun, switches, die):
                _play_last_die(begun, switches, resigned, workspace, use_table, die)
                share = weight * (1 + (die < higher)) / FACES if is_throw else weight
                for seat in range(switches.board.seats):
                    outcome[seat] += share * workspace.chances[1][seat]
        if not is_throw:
            if not _is_held(begun, switches, SIX):
                return
            apply_roll(begun, switches, SIX)
            weight /= FACES


def _play_last_die(
    state: State, switches: Switches, resigned: int, workspace: Workspace, use_table: bool, die: int
) -> None:
    """Roll the die that completes a hand, and play that. The state and the chances are left in row 1."""
    if resigned >> state[TURN] & 1:
        copy_state(state, workspace.states[1])
        _play_resigned_roll(workspace.states[1], switches, workspace.states[TRIED], die)
        judge(workspace.states[1], switches, workspace, use_table, workspace.chances[1])
    else:
        copy_state(state, workspace.states[0])
        play_roll(switches, workspace, use_table, 0, die)
    if resigned:
        _leave_out(resigned, workspace.chances[1], switches.board.seats)


def _play_resigned_roll(state: State, switches: Switches, tried: State, die: int) -> None:
    """`medium` moves for a side that has resigned, and it never finishes."""
    apply_roll(state, switches, die)
    while state[DIE]:
        legal, allowed = legal_choices(state, switches), 0
        for choice in range(CHOICES):
            if choice != PASS and legal >> choice & 1:
                copy_state(state, tried)
                apply_choice(tried, switches, choice)
                allowed |= (contest_of(tried) == contest_of(state)) << choice
        apply_choice(state, switches, choose_medium(state, switches, allowed, tried) if allowed else PASS)


def _leave_out(resigned: int, chances: Chances, seats: int) -> None:
    """Scale the others' chances up. That is rough, which only leaves more of the luck in."""
    whole = kept = 0.0
    for seat in range(seats):
        whole += chances[seat]
        if resigned >> seat & 1:
            chances[seat] = 0
        kept += chances[seat]
    if kept:
        for seat in range(seats):
            chances[seat] *= whole / kept


LARGE_FUNCTIONS = (_add_every_hand, _play_last_die, _play_resigned_roll)
