"""Actions, observations and rewards, as functions over integers that run both plain and compiled.

Trained agents depend on every number here: any change needs a new ENCODING_VERSION.
"""

from typing import Any

from ludo.compiled.policies import sheltering_pairs, threats_to
from ludo.core.boards.board import YARD, Board, route_of
from ludo.core.engine.dice import draw, splitmix64
from ludo.core.engine.landings import resting_step, shelter_of, victims_at
from ludo.core.engine.moves import PASS, legal_choices, open_destinations
from ludo.core.engine.state import (
    DIE,
    FACES,
    OCCUPIED,
    PLACED,
    PLACES,
    RACING,
    SEATED,
    SIXES,
    SLOTS,
    TRIES,
    TURN,
    State,
    Switches,
)
from ludo.core.engine.turns import has_won

ENCODING_VERSION = 1

# An action is a choice (a pawn's slot, or PASS) or this: take the extra roll, or close a game that is over.
GO_ON = PASS + 1
ACTIONS = GO_ON + 1

PARTS = ("pawns", "board", "racing", "turn", "die", "counters", "moves")

_MOST_COUNTED = 2  # sixes in a row, and failed tries
_MOST_THREATS = 3

# What each pawn's move would do.
_END, _ENTERS, _CAPTURES, _PAIRS, _FINISHES, _DANGER_NOW, _DANGER_THERE = range(7)
_MOVE_SIZE = _DANGER_THERE + 1
_COUNTER_SIZE = 2


def layout_of(board: Board) -> tuple[int, int, int, int, int, int, int, int]:
    """Where each of PARTS begins, and where the last one ends."""
    grid = board.seats * SLOTS
    racing = grid + board.seats * (board.finish + 1)
    turn = racing + board.seats
    die = turn + board.seats
    counters = die + FACES
    moves = counters + _COUNTER_SIZE
    return 0, grid, racing, turn, die, counters, moves, moves + SLOTS * _MOVE_SIZE


def observation_size(board: Board) -> int:
    return layout_of(board)[-1]


def episode_start(seed: int, episode: int, cycle_length: int) -> tuple[int, int]:
    """An episode is one game of a run of its own: that run's seed, and the game's number in it."""
    return splitmix64(seed, 2 * episode), draw(seed, 2 * episode + 1, cycle_length)


def open_actions(state: State, switches: Switches, seat: int) -> int:
    """The mask of a seat's actions, in a game that has stopped for a decision or is over."""
    if not state[RACING]:
        return 1 << GO_ON
    if state[TURN] != seat:
        return 0
    return legal_choices(state, switches, state[DIE]) if state[DIE] else 1 << PASS | 1 << GO_ON


def first_action(actions: int) -> int:
    """What is played in place of an action that the mask forbids."""
    action = 0
    while not actions >> action & 1:
        action += 1
    return action


def encode(state: State, switches: Switches, seat: int, observation: Any, action_mask: Any) -> None:
    """Fill two rows of zeros with the game as `seat` sees it."""
    seats, finish = switches.board.seats, switches.board.finish
    pawns, grid, racing, turn, die, counters, moves, _ = layout_of(switches.board)
    actions = open_actions(state, switches, seat)
    for action in range(ACTIONS):
        action_mask[action] = actions >> action & 1
    for side in range(seats):
        other = (seat + side) % seats
        if state[SEATED] >> other & 1:
            for pawn in range(switches.pawns):
                step = state[SLOTS * other + pawn]
                observation[pawns + SLOTS * side + pawn] = step / finish
                observation[grid + (finish + 1) * side + step] += 1 / SLOTS
        observation[racing + side] = state[RACING] >> other & 1
    observation[turn + (state[TURN] - seat) % seats] = 1
    if state[DIE]:
        observation[die + state[DIE] - 1] = 1
    observation[counters] = state[SIXES] / _MOST_COUNTED
    observation[counters + 1] = state[TRIES] / _MOST_COUNTED
    for pawn in range(SLOTS):
        if actions >> pawn & 1:
            encode_move(state, switches, state[SLOTS * seat + pawn], observation, moves + _MOVE_SIZE * pawn)


def encode_move(state: State, switches: Switches, step: int, observation: Any, at: int) -> None:
    board, seat = switches.board, state[TURN]
    landing = open_destinations(switches, state[DIE])[step]
    end = resting_step(state, switches, seat, landing)
    here, there = route_of(board, seat)[step], route_of(board, seat)[end]
    own = state[OCCUPIED + seat]
    observation[at + _END] = end / board.finish
    observation[at + _ENTERS] = step == YARD
    observation[at + _CAPTURES] = victims_at(state, switches, seat, landing) != 0
    observation[at + _PAIRS] = there & own != 0
    observation[at + _FINISHES] = end >= board.goal > step
    observation[at + _DANGER_NOW] = danger(state, switches, here & ~sheltering_pairs(state, switches, seat))
    observation[at + _DANGER_THERE] = danger(state, switches, there & ~own)


def danger(state: State, switches: Switches, square: int) -> float:
    """The threats to a lone pawn of the mover's on a track square (a mask), as `medium` counts them."""
    if not square & ~shelter_of(switches, state[TURN]):
        return 0.0
    return min(threats_to(state, switches, state[TURN], square), _MOST_THREATS) / _MOST_THREATS


def reward_of(state: State, switches: Switches, seat: int) -> float:
    """For a game that is over: 1 for a win and -1 for a loss or, where places count, evenly in between."""
    if switches.play_on and not switches.teams:
        for place in range(state[PLACED]):
            if state[PLACES + place] == seat:
                return 1 - 2 * place / (state[PLACED] - 1)
    return 1.0 if has_won(state, switches, seat) else -1.0
