"""Plays a position out many times, with the luck of the dice taken out. It runs both plain and compiled.

A roll's luck is the chances after it, less their mean over all six faces. That is zero on average whatever
the network's errors, so taking it from a game's outcome narrows the spread and adds no bias.
"""

from typing import Any

from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import (
    ROLLED,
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
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import DIE, FACES, TURN, State, Switches, copy_state
from ludo.core.engine.turns import apply_choice, apply_roll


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

    `choice` is played first, if a roll awaits its move. `resigned` is a mask of seats.
    """
    now, after, rolls_made = workspace.states[0], workspace.chances[1], workspace.states[SPARE]
    seats, contest = switches.board.seats, contest_of(state)
    for game in range(len(outcomes)):
        outcome, dice = outcomes[game], splitmix64(seed, first + game)
        for seat in range(MOST_SEATS):
            outcome[seat] = rolls_made[seat] = 0
        copy_state(state, now)
        if now[DIE]:
            apply_choice(now, switches, choice)
        if contest_of(now) == contest:
            judge(now, switches, workspace, use_table, after)
        else:
            award(state, switches, after)
        while contest_of(now) == contest and not (use_table and is_solved(now, switches)):
            # Each seat has its own stream, so that an extra roll after one choice shifts nobody else's dice.
            mover = now[TURN]
            die = seeded_die(dice, MOST_SEATS * rolls_made[mover] + mover)
            rolls_made[mover] += 1
            for later in range(FACES):  # The die that fell is tried last, so that its result is left.
                if resigned >> mover & 1:
                    _play_resigned_roll(switches, workspace, use_table, (die + later) % FACES + 1)
                else:
                    play_roll(switches, workspace, use_table, 0, (die + later) % FACES + 1)
                if resigned:
                    _leave_out(resigned, after, seats)
                for seat in range(seats):
                    outcome[seat] += after[seat] / FACES
            for seat in range(seats):
                outcome[seat] -= after[seat]
            copy_state(workspace.states[1], now)
        for seat in range(seats):
            outcome[seat] += after[seat]


def _play_resigned_roll(switches: Switches, workspace: Workspace, use_table: bool, die: int) -> None:
    """As `play_roll` does, for a side that has resigned: `medium` moves for it, and it never finishes."""
    rolled, tried, after = workspace.states[ROLLED], workspace.states[TRIED], workspace.states[1]
    copy_state(workspace.states[0], rolled)
    legal = apply_roll(rolled, switches, die)
    allowed = 0
    for choice in range(PASS):
        if legal >> choice & 1:
            copy_state(rolled, tried)
            apply_choice(tried, switches, choice)
            allowed |= (contest_of(tried) == contest_of(rolled)) << choice
    copy_state(rolled, after)
    if legal:
        apply_choice(after, switches, choose_medium(rolled, switches, allowed, tried) if allowed else PASS)
    judge(after, switches, workspace, use_table, workspace.chances[1])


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


LARGE_FUNCTIONS = (_play_resigned_roll,)
