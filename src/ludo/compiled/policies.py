"""How the fixed bots choose, as functions over integers that run both plain and compiled.

Each takes a mask of legal choices and returns one; none ever passes, and none looks beyond the one die that
it spends. Strength is measured against `random` and `medium`, so their play must never change.
"""

from ludo.core.boards.board import GAP_STEP, START, YARD, lap_steps_of, route_of, steps_of
from ludo.core.engine.dice import draw
from ludo.core.engine.hand import LOW, start_of
from ludo.core.engine.landings import shelter_of
from ludo.core.engine.moves import GO_ROUND, end_of, victims_of, way_home
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import BOUNCE, FACES, PAIRED, SEATED, SLOTS, TURN, State, Switches, copy_state
from ludo.core.engine.turns import apply_choice

_MOVES_PER_PLAN = 4
_WORTH_OF_BEING_OUT = 20
_WORTH_ON_RAMP = 80
_OWN_WEIGHT = 6
_RIVAL_WEIGHT = 2
_WORST_SCORE = -(1 << 30)


def choose_random(choices: int, seed: int, index: int) -> int:
    """Any move, evenly, by number `index` of the seed's stream."""
    high = _count(choices)
    if choices < 1 << LOW:
        return _nth(choices, draw(seed, index, high))
    wanted = draw(seed, index, high + _count(choices >> LOW))
    return _nth(choices, wanted) if wanted < high else LOW + _nth(choices >> LOW, wanted - high)


def _count(pawns: int) -> int:
    count = 0
    for pawn in range(SLOTS):
        count += pawns >> pawn & 1
    return count


def _nth(pawns: int, wanted: int) -> int:
    chosen = 0
    seen = 0
    for pawn in range(SLOTS):
        seen += pawns >> pawn & 1
        chosen += seen <= wanted
    return chosen


def choose_easy(state: State, switches: Switches, choices: int, seed: int, index: int) -> int:
    """A beginner: never misses a capture, sees no danger to come, and only now and then has a plan."""
    captures = 0
    entries = 0
    leader = 0
    sensible = 0
    for place in range(2 * SLOTS if choices >> LOW else SLOTS):
        choice = _in_order(choices, place)
        if choices >> choice & 1:
            if victims_of(state, switches, choice):
                captures |= 1 << choice
            if start_of(state, choice) == YARD:
                entries |= 1 << choice
            if end_of(state, switches, choice) != YARD:
                sensible |= 1 << choice
                leader = 1 << choice
    # Kept to on every move, this plan would beat `medium`.
    plan = entries or leader
    has_plan = draw(seed, 2 * index, _MOVES_PER_PLAN) == 0
    return choose_random(captures or (plan if has_plan else sensible) or choices, seed, 2 * index + 1)


def choose_medium(state: State, switches: Switches, choices: int, scratch: State) -> int:
    """The move that leaves the best score; a tie goes to the pawn furthest on, and then to the higher die."""
    # The score prefers the ramp to the finish, harmless only if all must finish and none can bounce.
    finishes_first = switches.pawns_to_win < switches.pawns or switches.finish == BOUNCE
    best = 0
    best_score = _WORST_SCORE
    for place in range(2 * SLOTS if choices >> LOW else SLOTS):
        choice = _in_order(choices, place)
        if choices == 1 << choice:
            return choice
        if choices >> choice & 1:
            if finishes_first and end_of(state, switches, choice) == switches.board.finish:
                return choice
            copy_state(state, scratch)
            apply_choice(scratch, switches, choice)
            score = medium_score(scratch, switches, state[TURN])
            if score >= best_score:
                best, best_score = choice, score
    return best


def _in_order(choices: int, place: int) -> int:
    """The choices from the hindmost pawn on, each pawn's lower die first if any may spend one."""
    return place // 2 + (0 if place & 1 else LOW) if choices >> LOW else place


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
    return 0 if step == YARD else step % GAP_STEP + _WORTH_OF_BEING_OUT


def threats_to(state: State, switches: Switches, seat: int, square: int) -> int:
    """How many rival pawns are a roll from a square (a mask), jumps included, whatever stands between."""
    board = switches.board
    threats = 0
    for other in range(board.seats):
        if state[SEATED] >> other & 1 and are_rivals(switches, seat, other):
            target = steps_of(board, other, square)
            if switches.shut_ramps:
                threats += _threats_past_ramp(state, switches, other, square)
            if target & board.stars:
                target |= highest_of(board.stars & target - 1)
            for slot in range(SLOTS * other, SLOTS * other + SLOTS):
                if state[slot] != YARD and target >> state[slot] + 1 & (1 << FACES) - 1:
                    threats += 1
            if target == 1 << START and state[SLOTS * other] == YARD:
                threats += 1
    return threats


def _threats_past_ramp(state: State, switches: Switches, other: int, square: int) -> int:
    """A rival's pawns that are a roll from a square by way of GAP_STEP."""
    board, threats = switches.board, 0
    target = lap_steps_of(board, other, square)
    beyond = target & (2 << FACES) - 1 | target >> GAP_STEP  # counted from GAP_STEP
    for slot in range(SLOTS * other, SLOTS * other + SLOTS):
        if state[slot] == GAP_STEP:
            threats += beyond > 1
        elif way_home(state, switches, other) == GO_ROUND and YARD < state[slot] <= board.lap_end:
            to_lap_end = board.lap_end - state[slot]
            threats += to_lap_end < FACES and beyond << to_lap_end & (1 << FACES) - 1 != 0
    return threats


def highest_of(mask: int) -> int:
    while mask & mask - 1:
        mask &= mask - 1
    return mask
