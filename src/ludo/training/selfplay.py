"""Games of a network against itself, turned into examples to learn from.

A position's target is the mean, over all hands that can fall, of the chances after the best play. To that
is added a fading share of the errors found later in the game: TD(λ), with the luck of the dice taken out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.network.features import INPUTS_SHAPE, Inputs, encode
from ludo.bots.search import compiled as compiled_search  # noqa: F401  For compiled calls to the search.
from ludo.bots.search.lookahead import (
    RANKED,
    TRIED,
    Workspace,
    contest_of,
    judge,
    look_ahead,
    play_roll,
    throw_size,
)
from ludo.compiled.jit import compiled, jitable
from ludo.compiled.policies import choose_medium, choose_random
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.dice import draw, seeded_die
from ludo.core.engine.hand import MOST_IN_HAND
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, HELD, RACING, TURN, State, Switches, copy_state
from ludo.core.engine.turns import apply_choice, apply_roll

# One hand in this many is played at random, so that the network also learns what follows a bad move.
_EXPLORE_EVERY = 16
_DRAWS_PER_HAND = 1 + 2 * MOST_IN_HAND  # whether to explore, its dice, and its moves


class Examples(NamedTuple):
    """Chances here are by seat counted from the mover, as the network gives them."""

    inputs: Inputs
    targets: NDArray[np.float64]
    guesses: NDArray[np.float64]
    movers: NDArray[np.int64]
    leads_on: NDArray[np.bool_]  # whether the next example follows this one in the same contest


def new_examples(count: int) -> Examples:
    return Examples(
        np.zeros((count, *INPUTS_SHAPE), np.uint16),
        np.zeros((count, MOST_SEATS)),
        np.zeros((count, MOST_SEATS)),
        np.zeros(count, np.int64),
        np.zeros(count, np.bool_),
    )


@compiled()
def skip_to_ending(
    state: State, switches: Switches, workspace: Workspace, seed: int, rolls_left: int
) -> None:
    """Have `medium` play on from `state`, to `rolls_left` rolls before its game ends."""
    start = workspace.states[0]
    copy_state(state, start)
    stop = 1 << 62
    for _ in range(2):  # once to find the game's length, and again on the same dice
        copy_state(start, state)
        rolls = 0
        while state[RACING] and (rolls < stop or state[HELD]):
            apply_roll(state, switches, seeded_die(seed, rolls))
            while state[DIE]:
                choices = legal_choices(state, switches)
                apply_choice(
                    state, switches, choose_medium(state, switches, choices, workspace.states[TRIED])
                )
            rolls += 1
        stop = rolls - rolls_left


@compiled()
def play_game(
    state: State,
    switches: Switches,
    workspace: Workspace,
    seed: int,
    fading: float,
    examples: Examples,
    first: int,
) -> int:
    """Play on from `state`, writing examples from `first` while there is room. Returns where they end."""
    end = first
    while state[RACING] and end < len(examples.movers):
        contest = contest_of(state)
        _write_example(state, switches, workspace, examples, end)
        _play_hand(state, switches, workspace, seed, _DRAWS_PER_HAND * (end - first))
        examples.leads_on[end] = contest_of(state) == contest
        end += 1
    _add_later_errors(examples, switches.board.seats, first, end, fading)
    return end


@jitable
def _write_example(
    state: State, switches: Switches, workspace: Workspace, examples: Examples, at: int
) -> None:
    mover, seats = state[TURN], switches.board.seats
    guess, target = workspace.chances[RANKED], workspace.chances[RANKED + 1]
    encode(state, switches, examples.inputs[at])
    examples.movers[at] = mover
    judge(state, switches, workspace, False, guess)
    copy_state(state, workspace.states[0])
    look_ahead(switches, workspace, False, throw_size(switches), target)
    for seat in range(seats):
        examples.guesses[at, seat] = guess[(mover + seat) % seats]
        examples.targets[at, seat] = target[(mover + seat) % seats]


@jitable
def _play_hand(state: State, switches: Switches, workspace: Workspace, seed: int, index: int) -> None:
    """Roll a hand and play it, on the seed's numbers from `index` on."""
    is_exploring = draw(seed, index, _EXPLORE_EVERY) == 0
    while True:
        index += 1
        if is_exploring:
            apply_roll(state, switches, seeded_die(seed, index))
        else:
            copy_state(state, workspace.states[0])
            play_roll(switches, workspace, False, 0, seeded_die(seed, index))
            copy_state(workspace.states[1], state)
        if state[DIE] or not state[HELD]:
            break
    while state[DIE]:
        index += 1
        apply_choice(state, switches, choose_random(legal_choices(state, switches), seed, index))


@jitable
def _add_later_errors(examples: Examples, seats: int, first: int, end: int, fading: float) -> None:
    for at in range(end - 2, first - 1, -1):
        if examples.leads_on[at]:
            for seat in range(seats):
                there = (seat + examples.movers[at] - examples.movers[at + 1]) % seats
                examples.targets[at, seat] += fading * (
                    examples.targets[at + 1, there] - examples.guesses[at + 1, there]
                )
