"""Actions, observations and rewards, as functions over integers that run both plain and compiled.

Trained agents depend on every number here: any change needs a new ENCODING_VERSION.
"""

from typing import Any

from ludo.compiled.policies import threats_to
from ludo.core.boards.cross import FINISH, SEATS, YARD, route_of
from ludo.core.engine.dice import draw, splitmix64
from ludo.core.engine.moves import PASS, legal_choices, open_destinations, victims_at
from ludo.core.engine.state import (
    DIE,
    FACES,
    OCCUPIED,
    PAIRED,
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

_STEPS = FINISH + 1
_MOST_COUNTED = 2  # sixes in a row, and failed tries
_MOST_THREATS = 3

# What each pawn's move would do.
_END, _ENTERS, _CAPTURES, _PAIRS, _FINISHES, _DANGER_NOW, _DANGER_THERE = range(7)
_MOVE_SIZE = _DANGER_THERE + 1

_PAWNS = 0
_BOARD = _PAWNS + SEATS * SLOTS
_RACING = _BOARD + SEATS * _STEPS
_TURN = _RACING + SEATS
_DIE = _TURN + SEATS
_COUNTERS = _DIE + FACES
_MOVES = _COUNTERS + 2
OBSERVATION_SIZE = _MOVES + SLOTS * _MOVE_SIZE

FIELDS = {
    "pawns": slice(_PAWNS, _BOARD),
    "board": slice(_BOARD, _RACING),
    "racing": slice(_RACING, _TURN),
    "turn": slice(_TURN, _DIE),
    "die": slice(_DIE, _COUNTERS),
    "counters": slice(_COUNTERS, _MOVES),
    "moves": slice(_MOVES, OBSERVATION_SIZE),
}
"""Where each part of an observation lies."""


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
    actions = open_actions(state, switches, seat)
    for action in range(ACTIONS):
        action_mask[action] = actions >> action & 1
    for side in range(SEATS):
        other = (seat + side) % SEATS
        if state[SEATED] >> other & 1:
            for pawn in range(switches.pawns):
                step = state[SLOTS * other + pawn]
                observation[_PAWNS + SLOTS * side + pawn] = step / FINISH
                observation[_BOARD + _STEPS * side + step] += 1 / SLOTS
        observation[_RACING + side] = state[RACING] >> other & 1
    observation[_TURN + (state[TURN] - seat) % SEATS] = 1
    if state[DIE]:
        observation[_DIE + state[DIE] - 1] = 1
    observation[_COUNTERS] = state[SIXES] / _MOST_COUNTED
    observation[_COUNTERS + 1] = state[TRIES] / _MOST_COUNTED
    for pawn in range(SLOTS):
        if actions >> pawn & 1:
            encode_move(state, switches, state[SLOTS * seat + pawn], observation, _MOVES + _MOVE_SIZE * pawn)


def encode_move(state: State, switches: Switches, step: int, observation: Any, at: int) -> None:
    seat = state[TURN]
    end = open_destinations(switches, state[DIE])[step]
    here, there = route_of(seat)[step], route_of(seat)[end]
    own = state[OCCUPIED + seat]
    observation[at + _END] = end / FINISH
    observation[at + _ENTERS] = step == YARD
    observation[at + _CAPTURES] = victims_at(state, switches, seat, end) != 0
    observation[at + _PAIRS] = there & own != 0
    observation[at + _FINISHES] = end == FINISH
    observation[at + _DANGER_NOW] = danger(state, switches, here & ~state[PAIRED + seat])
    observation[at + _DANGER_THERE] = danger(state, switches, there & ~own)


def danger(state: State, switches: Switches, square: int) -> float:
    """The threats to a lone pawn of the mover's on a track square (a mask), as `medium` counts them."""
    if not square & ~switches.safe_squares:
        return 0.0
    return min(threats_to(state, switches, state[TURN], square), _MOST_THREATS) / _MOST_THREATS


def reward_of(state: State, switches: Switches, seat: int) -> float:
    """For a game that is over: 1 for a win and -1 for a loss or, where places count, evenly in between."""
    if switches.play_on and not switches.teams:
        for place in range(state[PLACED]):
            if state[PLACES + place] == seat:
                return 1 - 2 * place / (state[PLACED] - 1)
    return 1.0 if has_won(state, switches, seat) else -1.0
