"""The dice in hand, which rolls fill and moves spend. Like `moves`, this is compiled as it stands.

DIE is the highest die that awaits a move. HELD has the others, three bits to a die and the lowest last; with
no DIE, they are the dice that were rolled while another roll is due. A hand never shows more than two faces.
"""

from ludo.core.engine.state import AGAIN, DIE, HELD, ON_SIX, SIX, SLOTS, TURN, TWO_DICE, State, Switches

# A choice is a pawn and a die: a pawn's slot to spend the highest die, or LOW + slot for the lowest.
PASS = SLOTS
LOW = PASS + 2  # which leaves PASS + 1 to the environments, whose actions are these numbers
CHOICES = LOW + SLOTS

MOST_IN_HAND = 3
DIE_BITS = 3
_ONE_DIE = (1 << DIE_BITS) - 1


def take_die(state: State, switches: Switches, die: int) -> bool:
    """Add a roll to a hand of several dice, and say whether that completes it. It must not be void."""
    held = state[HELD]
    if switches.hand == TWO_DICE:
        if not held:
            state[HELD] = die
            return False
        state[DIE], state[HELD] = max(held, die), min(held, die)
        state[AGAIN] = switches.extra_roll_on & ON_SIX if held == die == SIX else 0
    elif die == SIX:
        state[HELD] = held << DIE_BITS | SIX
        return False
    elif held:
        state[DIE], state[HELD] = SIX, held & ~_ONE_DIE | die
    else:
        state[DIE] = die
    return True


def spend_die(state: State, choice: int) -> None:
    lowest, middle = state[HELD] & _ONE_DIE, state[HELD] >> DIE_BITS
    if choice >= LOW:
        state[HELD] = middle
    elif middle:
        state[DIE], state[HELD] = middle, lowest
    else:
        state[DIE], state[HELD] = lowest, 0


def drop_hand(state: State) -> None:
    state[DIE] = state[HELD] = state[AGAIN] = 0


def low_die(state: State) -> int:
    """The lowest die in hand if it differs from the highest, or else 0."""
    lowest = state[HELD] & _ONE_DIE
    return lowest if lowest != state[DIE] else 0


def faces_left(state: State, choice: int) -> int:
    """A mask of the faces that a choice leaves in hand."""
    other = state[DIE] if choice >= LOW else state[HELD] & _ONE_DIE
    return (1 << other | 1 << (state[HELD] >> DIE_BITS)) & ~1


def die_of(state: State, choice: int) -> int:
    return state[HELD] & _ONE_DIE if choice >= LOW else state[DIE]


def pawn_of(choice: int) -> int:
    return choice - LOW if choice >= LOW else choice


def start_of(state: State, choice: int) -> int:
    """The step from which a choice moves."""
    return state[SLOTS * state[TURN] + pawn_of(choice)]
