"""How the fixed bots choose, as functions over integers that run both plain and compiled.

Each takes a mask of legal choices and returns a pawn's slot; none ever passes. Strength is measured
against `random` and `medium`, so their play must never change.
"""

from ludo.core.boards.cross import FINISH, LAP_END, SEATS, START, YARD, route_of, steps_of
from ludo.core.engine.dice import draw
from ludo.core.engine.moves import are_rivals, open_destinations, victims_at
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
    """A beginner: never misses a capture, sees no danger, and only now and then has a plan."""
    seat = state[TURN]
    captures = 0
    entries = 0
    leader = 0
    for pawn in range(SLOTS):
        if choices >> pawn & 1:
            step = state[SLOTS * seat + pawn]
            if victims_at(state, switches, seat, open_destinations(switches, state[DIE])[step]):
                captures |= 1 << pawn
            if step == YARD:
                entries |= 1 << pawn
            leader = 1 << pawn
    # Kept to on every move, this plan would beat `medium`.
    plan = entries or leader
    has_plan = draw(seed, 2 * index, _MOVES_PER_PLAN) == 0
    return choose_random(captures or (plan if has_plan else choices), seed, 2 * index + 1)


def choose_medium(state: State, switches: Switches, choices: int, scratch: State) -> int:
    """The move that leaves the best score; a tie goes to the pawn furthest on."""
    # The score prefers the ramp to the finish, harmless only if all must finish and none can bounce.
    finishes_first = switches.pawns_to_win < switches.pawns or switches.finish == BOUNCE
    ends = open_destinations(switches, state[DIE])
    best = 0
    best_score = _WORST_SCORE
    for pawn in range(SLOTS):
        if choices == 1 << pawn:
            return pawn
        if choices >> pawn & 1:
            if finishes_first and ends[state[SLOTS * state[TURN] + pawn]] == FINISH:
                return pawn
            copy_state(state, scratch)
            apply_choice(scratch, switches, pawn)
            score = medium_score(scratch, switches, state[TURN])
            if score >= best_score:
                best, best_score = pawn, score
    return best


def medium_score(state: State, switches: Switches, seat: int) -> int:
    score = 0
    for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
        step = state[slot]
        score += _OWN_WEIGHT * (_WORTH_ON_RAMP if LAP_END < step < FINISH else worth(step))
        exposed = route_of(seat)[step] & ~switches.safe_squares & ~state[PAIRED + seat]
        if exposed:
            score -= worth(step) * threats_to(state, switches, seat, exposed)
    for other in range(SEATS):
        if are_rivals(switches, seat, other):
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                score -= _RIVAL_WEIGHT * worth(state[slot])
    return score


def worth(step: int) -> int:
    return 0 if step == YARD else step + _WORTH_OF_BEING_OUT


def threats_to(state: State, switches: Switches, seat: int, square: int) -> int:
    """How many rival pawns lie within a roll behind a square (a mask), whatever stands between."""
    threats = 0
    for other in range(SEATS):
        if state[SEATED] >> other & 1 and are_rivals(switches, seat, other):
            target = steps_of(other, square)
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                if state[slot] != YARD and target >> state[slot] + 1 & (1 << FACES) - 1:
                    threats += 1
            if target == 1 << START and state[SLOTS * other] == YARD:
                threats += 1
    return threats
