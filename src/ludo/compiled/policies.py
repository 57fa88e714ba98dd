"""How the fixed bots choose, as functions over integers that run both plain and compiled.

Each takes a mask of legal choices and returns a pawn's slot; none ever passes. Strength is measured
against `random` and `medium`, so their play must never change.
"""

from ludo.core.boards.board import START, YARD, route_of, steps_of
from ludo.core.engine.dice import draw
from ludo.core.engine.landings import resting_step, shelter_of, victims_at
from ludo.core.engine.moves import open_destinations
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import (
    BOUNCE,
    DIE,
    FACES,
    PAIRED,
    SEATED,
    SLOTS,
    TURN,
    State,
    Switches,
    copy_state,
)
from ludo.core.engine.turns import apply_choice

_MOVES_PER_PLAN = 4
_WORTH_OF_BEING_OUT = 20
_WORTH_ON_RAMP = 80
_OWN_WEIGHT = 6
_RIVAL_WEIGHT = 2
_WORST_SCORE = -(1 << 30)


def choose_random(choices: int, seed: int, index: int) -> int:
    """Any pawn that can move, evenly, by number `index` of the seed's stream."""
    count = 0
    for pawn in range(SLOTS):
        count += choices >> pawn & 1
    wanted = draw(seed, index, count)
    chosen = 0
    seen = 0
    for pawn in range(SLOTS):
        seen += choices >> pawn & 1
        chosen += seen <= wanted
    return chosen


def choose_easy(state: State, switches: Switches, choices: int, seed: int, index: int) -> int:
    """A beginner: never misses a capture, sees no danger to come, and only now and then has a plan."""
    seat = state[TURN]
    captures = 0
    entries = 0
    leader = 0
    sensible = 0
    for pawn in range(SLOTS):
        if choices >> pawn & 1:
            step = state[SLOTS * seat + pawn]
            landing = open_destinations(switches, state[DIE])[step]
            if victims_at(state, switches, seat, landing):
                captures |= 1 << pawn
            if step == YARD:
                entries |= 1 << pawn
            if resting_step(state, switches, seat, landing) != YARD:
                sensible |= 1 << pawn
                leader = 1 << pawn
    # Kept to on every move, this plan would beat `medium`.
    plan = entries or leader
    has_plan = draw(seed, 2 * index, _MOVES_PER_PLAN) == 0
    return choose_random(captures or (plan if has_plan else sensible) or choices, seed, 2 * index + 1)


def choose_medium(state: State, switches: Switches, choices: int, scratch: State) -> int:
    """The move that leaves the best score; a tie goes to the pawn furthest on."""
    # The score prefers the ramp to the finish, harmless only if all must finish and none can bounce.
    finishes_first = switches.pawns_to_win < switches.pawns or switches.finish == BOUNCE
    seat, landings = state[TURN], open_destinations(switches, state[DIE])
    best = 0
    best_score = _WORST_SCORE
    for pawn in range(SLOTS):
        if choices == 1 << pawn:
            return pawn
        if choices >> pawn & 1:
            landing = landings[state[SLOTS * seat + pawn]]
            if finishes_first and resting_step(state, switches, seat, landing) == switches.board.finish:
                return pawn
            copy_state(state, scratch)
            apply_choice(scratch, switches, pawn)
            score = medium_score(scratch, switches, seat)
            if score >= best_score:
                best, best_score = pawn, score
    return best


def medium_score(state: State, switches: Switches, seat: int) -> int:
    board, sheltered = switches.board, shelter_of(switches, seat) | sheltering_pairs(state, switches, seat)
    score = 0
    for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
        step = state[slot]
        score += _OWN_WEIGHT * (_WORTH_ON_RAMP if board.lap_end < step < board.goal else worth(step))
        exposed = route_of(board, seat)[step] & ~sheltered
        if exposed:
            score -= worth(step) * threats_to(state, switches, seat, exposed)
    for other in range(board.seats):
        if are_rivals(switches, seat, other):
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                score -= _RIVAL_WEIGHT * worth(state[slot])
    return score


def sheltering_pairs(state: State, switches: Switches, seat: int) -> int:
    """The squares on which a seat's pawns count as safe for being two. A rival's Danish start is not one."""
    return state[PAIRED + seat] & ~(switches.board.start_squares if switches.board.globes else 0)


def worth(step: int) -> int:
    return 0 if step == YARD else step + _WORTH_OF_BEING_OUT


def threats_to(state: State, switches: Switches, seat: int, square: int) -> int:
    """How many rival pawns are a roll from a square (a mask), jumps included, whatever stands between."""
    board = switches.board
    threats = 0
    for other in range(board.seats):
        if state[SEATED] >> other & 1 and are_rivals(switches, seat, other):
            target = steps_of(board, other, square)
            if target & board.stars:
                target |= highest_of(board.stars & target - 1)
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                if state[slot] != YARD and target >> state[slot] + 1 & (1 << FACES) - 1:
                    threats += 1
            if target == 1 << START and state[SLOTS * other] == YARD:
                threats += 1
    return threats


def highest_of(mask: int) -> int:
    while mask & mask - 1:
        mask &= mask - 1
    return mask
