"""Hands as plain Python sees them: their dice, every hand that can fall, and every way to play one."""

from collections.abc import Iterator, Sequence
from functools import reduce

from ludo.core.engine.hand import CHOICES, DIE_BITS, LOW, pawn_of
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import BANKED_SIXES, DIE, FACES, HELD, SIX, TWO_DICE, State, Switches
from ludo.core.engine.turns import apply_choice

Dice = tuple[int, ...]

# The hindmost pawn first, its lower die before its higher, and any pass last.
_IN_ORDER = sorted(range(CHOICES), key=lambda choice: (pawn_of(choice), choice < LOW))
CHOICES_IN_MASK = [[choice for choice in _IN_ORDER if mask >> choice & 1] for mask in range(1 << CHOICES)]

_FACES = range(1, FACES + 1)


def dice_in(held: int) -> Dice:
    """Of the state's HELD, the highest first."""
    return (*dice_in(held >> DIE_BITS), held % (1 << DIE_BITS)) if held else ()


def packed(dice: Sequence[int]) -> int:
    return reduce(lambda held, die: held << DIE_BITS | die, dice, 0)


def hand_of(state: State) -> Dice:
    """The dice that await moves, the highest first."""
    return (state[DIE], *dice_in(state[HELD])) if state[DIE] else ()


def held_of(state: State) -> Dice:
    """The dice that were rolled while another roll is due."""
    return () if state[DIE] else dice_in(state[HELD])


def dice_thrown(state: State, switches: Switches) -> int:
    """How many dice are rolled together next."""
    return 2 if switches.hand == TWO_DICE and not held_of(state) else 1


def throws(switches: Switches, held: Dice = ()) -> list[tuple[Dice, float]]:
    """The rolls that can complete a hand, or void it, with their chances. Two dice come higher first."""
    if switches.hand == TWO_DICE and not held:
        return [((a, b), (1 if a == b else 2) / FACES**2) for a in _FACES for b in _FACES if a >= b]
    if switches.hand == BANKED_SIXES and held != (SIX, SIX):
        after_six = [((SIX, *dice), chance / FACES) for dice, chance in throws(switches, (*held, SIX))]
        return [*(((die,), 1 / FACES) for die in _FACES if die != SIX), *after_six]
    return [((die,), 1 / FACES) for die in _FACES]


def plays_of(state: State, switches: Switches) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each run of choices that plays out the dice in hand, with the state that it leaves."""
    for choice in CHOICES_IN_MASK[legal_choices(state, switches)]:
        after = list(state)
        apply_choice(after, switches, choice)
        if after[DIE]:
            yield from (((choice, *later), end) for later, end in plays_of(after, switches))
        else:
            yield (choice,), after
