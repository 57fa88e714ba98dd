"""What the network sees of a position: lists of numbers, each naming a row of its weights.

It runs both plain and compiled. Seats are counted from the one about to roll.
A *stack* is a colour's unfinished pawns on one step.
A change to what it sees calls for a new INPUTS_VERSION, and for training the networks again.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ludo.core.boards.board import (
    GAP_STEP,
    LAST_STEP,
    MOST_SEATS,
    START,
    STEP_COUNT,
    YARD,
    Board,
    route_of,
    steps_of,
)
from ludo.core.engine.dice import splitmix64
from ludo.core.engine.landings import shelter_of
from ludo.core.engine.moves import walls_for
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import (
    BANKED_SIXES,
    FACES,
    NOBODY,
    ON_SIX,
    RACING,
    SHUT,
    SIX,
    SIXES,
    SLOTS,
    TRIES,
    TURN,
    TWO_DICE,
    WINNER,
    State,
    Switches,
)

Inputs = Any  # lines of numbers: lists in plain play, a uint16 array when compiled

# Stored with the weights, which mean nothing for inputs other than those that they were trained on.
INPUTS_VERSION = 3

STEPS = LAST_STEP + 1
MOST_STACKS = MOST_SEATS * SLOTS

# Facts about the whole position.
_RULE_FLAGS = 27
_FACT_RULE = 0  # + flag
_FACT_SHUT = _FACT_RULE + _RULE_FLAGS  # + seat
_FACT_RACING = _FACT_SHUT + MOST_SEATS  # + mask
_FACT_COUNTERS = _FACT_RACING + (1 << MOST_SEATS)  # + 3 * sixes + tries
_FACT_PAWN = _FACT_COUNTERS + 3 * 3  # + STEPS * slot + step
FACTS = _FACT_PAWN + MOST_STACKS * STEPS

# How another stack stands to this one. The first three are followed by a gap, in steps.
_FAR = 26
_BEHIND, _AHEAD, _WAITING, _APART = (group * (_FAR + 1) for group in range(4))
_ON_RAMP = _APART + 1
_RELATIONS = _ON_RAMP + 1
_LONE, _PAIRED, _HAMPERED = range(3)  # A lone pawn is hampered by a wall just ahead, or by a shut ramp.
_KINDS = 3

# Traits of one stack.
_TRAIT_PLACE = 0  # + _KINDS * place + kind, where a place is STEPS * seat + step
_TRAIT_FOOTING = _TRAIT_PLACE + _KINDS * MOST_SEATS * STEPS  # + by its size, safety and the way ahead
_TRAIT_NEIGHBOR = _TRAIT_FOOTING + SLOTS * 2 * (FACES + 1)  # + by both seats, relation and the other's kind
TRAITS = _TRAIT_NEIGHBOR + MOST_SEATS * MOST_SEATS * _RELATIONS * _KINDS
GATES = 2 * STEPS

# The layout of `Inputs`: a line for each stack, then the facts, then the counts.
FACT_LINE = MOST_STACKS
COUNT_LINE = FACT_LINE + 1
INPUTS_SHAPE = (COUNT_LINE + 1, 2 + _RULE_FLAGS + MOST_SEATS + MOST_STACKS)
STACK_COUNT, FACT_COUNT, RACERS, CONTENDERS = range(4)
STACK_SEAT, STACK_GATE, _STACK_PLACE, _STACK_KIND, STACK_TRAITS = range(5)
OWN_TRAITS = 2  # A trait for each stack on the board follows these.


def _gap(board: Board, seat: int, step: int, other: int, other_step: int) -> int:
    """How far a pawn of `other` must roll to land on a pawn of `seat`; below zero if it never can."""
    target = steps_of(board, other, route_of(board, seat)[step]).bit_length() - 1
    star = board.jumps.index(target) if target > 0 and board.stars and target in board.jumps else target
    return (star if star > other_step else target) - other_step


def _relation(board: Board, step: int, other_step: int, behind: int, ahead: int) -> int:
    """How another stack stands to this one, which it is `behind` by so many steps, and `ahead` of."""
    if other_step > board.lap_end:
        return _ON_RAMP
    if step == YARD:  # What matters is what lies beyond the start square.
        return _WAITING if other_step == YARD else _AHEAD + min(max(ahead, 0), _FAR)
    if other_step == YARD:
        return _WAITING + min(max(behind, 0), _FAR)
    if behind >= 0 and not 0 <= ahead < behind:
        return _BEHIND + min(behind, _FAR)
    return _AHEAD + min(ahead, _FAR) if ahead >= START else _APART


def _trait(board: Board, teams: int, seat: int, other: int, relation: int) -> int:
    """The other's kind is still to be added."""
    if teams and other == partner_of(board, seat):
        relation = _APART
    return _TRAIT_NEIGHBOR + _KINDS * (_RELATIONS * (MOST_SEATS * seat + other) + relation)


@cache
def _relation_on(board: Board, step: int, other: int, other_step: int) -> int:
    """How a stack of seat `other` stands to one of seat 0."""
    behind, ahead = _gap(board, 0, step, other, other_step), _gap(board, other, other_step, 0, step)
    return _relation(board, step, other_step, behind, ahead)


@cache
def neighbor_trait(board: Board, teams: int, place: int, other_place: int) -> int:
    """Compiled code looks these up in an array."""
    (seat, step), (other, other_step) = divmod(place, STEPS), divmod(other_place, STEPS)
    return _trait(
        board, teams, seat, other, _relation_on(board, step, (other - seat) % board.seats, other_step)
    )


def _circling_trait(state: State, switches: Switches, place: int, other_place: int) -> int:
    """The same where ramps can be shut. No stack is on LAST_STEP, so in a place that stands for GAP_STEP."""
    board, seat, other = switches.board, place // STEPS, other_place // STEPS
    step, other_step = place % STEPS, other_place % STEPS
    behind = _circling_gap(state, board, seat, step, other, other_step)
    ahead = _circling_gap(state, board, other, other_step, seat, step)
    step, other_step = (
        (START if step == LAST_STEP else step),
        (START if other_step == LAST_STEP else other_step),
    )
    return _trait(board, switches.teams, seat, other, _relation(board, step, other_step, behind, ahead))


def _circling_gap(state: State, board: Board, seat: int, step: int, other: int, other_step: int) -> int:
    """As `_gap`, for seats that are counted from the mover."""
    if step == YARD or board.lap_end < step < LAST_STEP:
        return -1
    target = (board.arm_length * (seat - other) + step % LAST_STEP) % board.track_length
    gap = target - other_step % LAST_STEP
    goes_round = other_step != YARD and state[SHUT] >> (state[TURN] + other) % board.seats & 1 != 0
    return gap % board.track_length if goes_round else gap


# By a mask of the walls on the next six steps: how many steps are clear.
_CLEAR_STEPS = (FACES, *((walls & -walls).bit_length() - 1 for walls in range(1, 1 << FACES)))


def clear_steps() -> Sequence[int]:
    """Compiled code looks these up in an array."""
    return _CLEAR_STEPS


def _seen(step: int) -> int:
    """A pawn on GAP_STEP has as far to go as one on its start, all but a step."""
    return START if step == GAP_STEP else step


def rule_flags(switches: Switches) -> int:
    """A bit for each way in which play from a given position differs from `classic`."""
    entry_faces = 0
    for face in range(1, FACES + 1):
        entry_faces += switches.entry_rolls >> face & 1
    spare_pawns = switches.pawns - switches.pawns_to_win
    return (
        switches.blockades
        | switches.finish << 2
        | (switches.extra_roll_on ^ ON_SIX) << 4
        | switches.third_six << 7
        | switches.may_pass << 8
        | switches.teams << 9
        | (switches.safe_squares != 0) << 10
        | (switches.safe_squares == switches.board.starts_and_stars) << 11
        | (switches.entry_tries - 1) << 12
        | (~switches.entry_rolls >> SIX & 1) << 14
        | (entry_faces > 1) << 15
        | (entry_faces > 2) << 16
        | (spare_pawns > 0) << 17
        | (spare_pawns > 1) << 18
        | (spare_pawns > 2) << 19
        | switches.captor_finishes << 20
        | switches.shut_ramps << 21
        | (switches.hand == TWO_DICE) << 22
        | (switches.hand == BANKED_SIXES) << 23
        | switches.must_capture << 24
        | switches.roll_for_partner << 25
        | switches.no_goal_jumps << 26
    )


def is_team_race(state: State, switches: Switches) -> bool:
    return switches.teams != 0 and state[WINNER] == NOBODY


def key_of(state: State, switches: Switches) -> int:
    """A hash of all that `encode` reads. At 64 bits, two positions in a search never share one."""
    turn = (state[RACING] * MOST_SEATS + state[TURN]) * 3 * 3 + 3 * state[SIXES] + state[TRIES]
    rules = ((rule_flags(switches) << MOST_SEATS | state[SHUT]) << 1 | is_team_race(state, switches)) << 16
    key = splitmix64(switches.board.stars + switches.board.track_length, rules + turn)
    for first in range(0, SLOTS * switches.board.seats, 2 * SLOTS):
        steps = 0
        for slot in range(first, first + 2 * SLOTS):
            steps = steps * STEP_COUNT + state[slot]
        key = splitmix64(key, steps)
    return key


def encode(state: State, switches: Switches, inputs: Inputs) -> None:
    """Fill `inputs` for a game that is not over, and in which a roll is due."""
    mover, seats = state[TURN], switches.board.seats
    racers = (state[RACING] | state[RACING] << seats) >> mover & (1 << seats) - 1
    inputs[FACT_LINE][0] = _FACT_RACING + racers
    inputs[FACT_LINE][1] = _FACT_COUNTERS + 3 * state[SIXES] + state[TRIES]
    facts = 2
    flags = rule_flags(switches)
    if flags:
        for flag in range(_RULE_FLAGS):
            inputs[FACT_LINE][facts] = _FACT_RULE + flag
            facts += flags >> flag & 1
    stacks = 0
    for turns_away in range(seats):
        if racers >> turns_away & 1:
            seat = (mover + turns_away) % seats
            for pawn in range(SLOTS):
                slot = SLOTS * turns_away + pawn
                inputs[FACT_LINE][facts + pawn] = (
                    _FACT_PAWN + STEPS * slot + _seen(state[SLOTS * seat + pawn])
                )
            facts += SLOTS
            inputs[FACT_LINE][facts] = _FACT_SHUT + turns_away
            facts += state[SHUT] >> seat & 1
            stacks = _add_stacks(state, switches, seat, turns_away, inputs, stacks)
    for stack in range(stacks):
        line = inputs[stack]
        place = line[_STACK_PLACE]
        for other in range(stacks):
            if switches.shut_ramps:
                trait = _circling_trait(state, switches, place, inputs[other][_STACK_PLACE])
            else:
                trait = neighbor_trait(switches.board, switches.teams, place, inputs[other][_STACK_PLACE])
            line[STACK_TRAITS + OWN_TRAITS + other] = trait + inputs[other][_STACK_KIND]
    inputs[COUNT_LINE][STACK_COUNT] = stacks
    inputs[COUNT_LINE][FACT_COUNT] = facts
    inputs[COUNT_LINE][RACERS] = racers
    # The first half of the seats speak for the teams.
    inputs[COUNT_LINE][CONTENDERS] = (1 << seats // 2) - 1 if is_team_race(state, switches) else racers


def _add_stacks(
    state: State, switches: Switches, seat: int, turns_away: int, inputs: Inputs, line: int
) -> int:
    """Describe a seat's stacks from `line` on, and return the next free line."""
    walls = walls_for(state, switches, seat)
    safe_steps = steps_of(switches.board, seat, shelter_of(switches, seat))
    beneath = 0
    for pawn in range(SLOTS):
        step = state[SLOTS * seat + pawn]
        clear = clear_steps()[walls >> step % GAP_STEP + 1 & (1 << FACES) - 1]
        kind = _PAIRED if beneath else _HAMPERED if clear < FACES or state[SHUT] >> seat & 1 else _LONE
        place = STEPS * turns_away + _seen(step)
        inputs[line][STACK_SEAT] = turns_away
        inputs[line][STACK_GATE] = 2 * _seen(step) + (beneath > 0)
        inputs[line][_STACK_PLACE] = STEPS * turns_away + min(step, LAST_STEP)
        inputs[line][_STACK_KIND] = kind
        inputs[line][STACK_TRAITS] = _TRAIT_PLACE + _KINDS * place + kind
        inputs[line][STACK_TRAITS + 1] = (
            _TRAIT_FOOTING + 2 * (SLOTS * clear + beneath) + (safe_steps >> step & 1)
        )
        # Only a stack's top pawn keeps its line, which spares the processor a branch that it cannot foresee.
        is_top = step != (state[SLOTS * seat + pawn + 1] if pawn + 1 < SLOTS else LAST_STEP)
        beneath = 0 if is_top else beneath + 1
        line += is_top
    return line
