"""What the network sees of a position: lists of numbers, each naming a row of its weights.

Seats are counted from the one about to roll. A *stack* is a colour's unfinished pawns on one step.
A change to what it sees calls for a new INPUTS_VERSION, and for training the networks again.
"""

import numpy as np
from numpy.typing import NDArray

from ludo.compiled.jit import jitable, subroutine
from ludo.core.boards.cross import FINISH, LAP_END, SEATS, STAR_SQUARES, START, YARD, squares_of, steps_of
from ludo.core.engine.moves import partner_of, walls_for
from ludo.core.engine.state import (
    FACES,
    NOBODY,
    ON_SIX,
    RACING,
    SIXES,
    SLOTS,
    TRIES,
    TURN,
    WINNER,
    State,
    Switches,
)
from ludo.core.engine.turns import SIX

Inputs = NDArray[np.uint16]

# Stored with the weights, which mean nothing for inputs other than those that they were trained on.
INPUTS_VERSION = 1

STEPS = FINISH + 1
MOST_STACKS = SEATS * SLOTS
_SLOTS_IN_FIRST_KEY = 9  # which leaves both keys below 2**63

# Facts about the whole position.
_RULE_FLAGS = 20
_FACT_RULE = 0  # + flag
_FACT_RACING = _FACT_RULE + _RULE_FLAGS  # + mask
_FACT_COUNTERS = _FACT_RACING + (1 << SEATS)  # + 3 * sixes + tries
_FACT_PAWN = _FACT_COUNTERS + 3 * 3  # + STEPS * slot + step
FACTS = _FACT_PAWN + MOST_STACKS * STEPS

# How another stack stands to this one. The first three are followed by a gap, in steps.
_FAR = 26
_BEHIND, _AHEAD, _WAITING, _APART = (group * (_FAR + 1) for group in range(4))
_ON_RAMP = _APART + 1
_RELATIONS = _ON_RAMP + 1
_LONE, _PAIRED, _HAMPERED = range(3)
_KINDS = 3

# Traits of one stack.
_TRAIT_PLACE = 0  # + _KINDS * place + kind, where a place is STEPS * seat + step
_TRAIT_FOOTING = _TRAIT_PLACE + _KINDS * SEATS * STEPS  # + by its size, safety and the way ahead
_TRAIT_NEIGHBOR = _TRAIT_FOOTING + SLOTS * 2 * (FACES + 1)  # + by both seats, relation and the other's kind
TRAITS = _TRAIT_NEIGHBOR + SEATS * SEATS * _RELATIONS * _KINDS
GATES = 2 * STEPS

# The layout of `Inputs`: a line for each stack, then the facts, then the counts.
FACT_LINE = MOST_STACKS
COUNT_LINE = FACT_LINE + 1
INPUTS_SHAPE = (COUNT_LINE + 1, 40)
STACK_COUNT, FACT_COUNT, RACERS, CONTENDERS = range(4)
STACK_SEAT, STACK_GATE, _STACK_PLACE, _STACK_KIND, STACK_TRAITS = range(5)
OWN_TRAITS = 2  # A trait for each stack on the board follows these.


def _gap(seat: int, step: int, other: int, other_step: int) -> int:
    """How far a pawn of `other` must go to land on a pawn of `seat`; below zero if it never can."""
    return steps_of(other, squares_of(seat, 1 << step)).bit_length() - 1 - other_step


def _relation(step: int, other: int, other_step: int) -> int:
    """How a stack of seat `other` stands to one of seat 0."""
    if other_step > LAP_END:
        return _ON_RAMP
    if step == YARD:  # What matters is what lies beyond the start square.
        ahead = _gap(other, other_step, 0, YARD)
        return _WAITING if other_step == YARD else _AHEAD + min(max(ahead, 0), _FAR)
    behind, ahead = _gap(0, step, other, other_step), _gap(other, other_step, 0, step)
    if other_step == YARD:
        return _WAITING + min(max(behind, 0), _FAR)
    if behind >= 0 and not 0 <= ahead < behind:
        return _BEHIND + min(behind, _FAR)
    return _AHEAD + min(ahead, _FAR) if ahead >= START else _APART


def _neighbor_traits() -> Inputs:
    """By [teams, place, the other's place]; the other's kind is still to be added."""
    steps = range(STEPS)
    relations = np.array(
        [[[_relation(own, other, its) for its in steps] for own in steps] for other in range(SEATS)]
    )
    traits = np.empty((2, SEATS, STEPS, SEATS, STEPS), np.uint16)
    for teams, seat, other in np.ndindex(2, SEATS, SEATS):
        relation = _APART if teams and other == partner_of(seat) else relations[(other - seat) % SEATS]
        traits[teams, seat, :, other] = _TRAIT_NEIGHBOR + _KINDS * (
            _RELATIONS * (SEATS * seat + other) + relation
        )
    return traits.reshape(2, SEATS * STEPS, SEATS * STEPS)


_NEIGHBOR_TRAITS = _neighbor_traits()
# By a mask of the walls on the next six steps: how many steps are clear.
_CLEAR_STEPS = np.array([FACES] + [(walls & -walls).bit_length() - 1 for walls in range(1, 1 << FACES)])


@jitable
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
        | (switches.safe_squares == STAR_SQUARES) << 11
        | (switches.entry_tries - 1) << 12
        | (~switches.entry_rolls >> SIX & 1) << 14
        | (entry_faces > 1) << 15
        | (entry_faces > 2) << 16
        | (spare_pawns > 0) << 17
        | (spare_pawns > 1) << 18
        | (spare_pawns > 2) << 19
    )


@jitable
def is_team_race(state: State, switches: Switches) -> bool:
    return switches.teams != 0 and state[WINNER] == NOBODY


@jitable
def key_of(state: State, switches: Switches) -> tuple[int, int]:
    """All that `encode` reads, packed into two numbers. The first is never zero."""
    first = (state[RACING] * SEATS + state[TURN]) * 3 * 3 + 3 * state[SIXES] + state[TRIES]
    second = rule_flags(switches) << 1 | is_team_race(state, switches)
    for slot in range(_SLOTS_IN_FIRST_KEY):
        first = first * STEPS + state[slot]
    for slot in range(_SLOTS_IN_FIRST_KEY, MOST_STACKS):
        second = second * STEPS + state[slot]
    return first, second


@subroutine
def encode(state: State, switches: Switches, inputs: Inputs) -> None:
    """Fill `inputs` for a game that is not over, and in which a roll is due."""
    mover = state[TURN]
    racers = (state[RACING] | state[RACING] << SEATS) >> mover & (1 << SEATS) - 1
    inputs[FACT_LINE, 0] = _FACT_RACING + racers
    inputs[FACT_LINE, 1] = _FACT_COUNTERS + 3 * state[SIXES] + state[TRIES]
    facts = 2
    flags = rule_flags(switches)
    if flags:
        for flag in range(_RULE_FLAGS):
            inputs[FACT_LINE, facts] = _FACT_RULE + flag
            facts += flags >> flag & 1
    stacks = 0
    for turns_away in range(SEATS):
        if racers >> turns_away & 1:
            seat = (mover + turns_away) % SEATS
            for pawn in range(SLOTS):
                slot = SLOTS * turns_away + pawn
                inputs[FACT_LINE, facts + pawn] = _FACT_PAWN + STEPS * slot + state[SLOTS * seat + pawn]
            facts += SLOTS
            stacks = _add_stacks(state, switches, seat, turns_away, inputs, stacks)
    for stack in range(stacks):
        traits = _NEIGHBOR_TRAITS[switches.teams, inputs[stack, _STACK_PLACE]]
        for other in range(stacks):
            trait = traits[inputs[other, _STACK_PLACE]] + inputs[other, _STACK_KIND]
            inputs[stack, STACK_TRAITS + OWN_TRAITS + other] = trait
    inputs[COUNT_LINE, STACK_COUNT] = stacks
    inputs[COUNT_LINE, FACT_COUNT] = facts
    inputs[COUNT_LINE, RACERS] = racers
    # The first two seats speak for the two teams.
    inputs[COUNT_LINE, CONTENDERS] = 0b11 if is_team_race(state, switches) else racers


@jitable
def _add_stacks(
    state: State, switches: Switches, seat: int, turns_away: int, inputs: Inputs, line: int
) -> int:
    """Describe a seat's stacks from `line` on, and return the next free line."""
    walls = walls_for(state, switches, seat)
    safe_steps = steps_of(seat, switches.safe_squares)
    beneath = 0
    for pawn in range(SLOTS):
        step = state[SLOTS * seat + pawn]
        clear = _CLEAR_STEPS[walls >> step + 1 & (1 << FACES) - 1]
        kind = _PAIRED if beneath else _HAMPERED if clear < FACES else _LONE
        place = STEPS * turns_away + step
        inputs[line, STACK_SEAT] = turns_away
        inputs[line, STACK_GATE] = 2 * step + (beneath > 0)
        inputs[line, _STACK_PLACE] = place
        inputs[line, _STACK_KIND] = kind
        inputs[line, STACK_TRAITS] = _TRAIT_PLACE + _KINDS * place + kind
        inputs[line, STACK_TRAITS + 1] = (
            _TRAIT_FOOTING + 2 * (SLOTS * clear + beneath) + (safe_steps >> step & 1)
        )
        # Only a stack's top pawn keeps its line, which spares the processor a branch that it cannot foresee.
        is_top = step != (state[SLOTS * seat + pawn + 1] if pawn + 1 < SLOTS else FINISH)
        beneath = 0 if is_top else beneath + 1
        line += is_top
    return line
