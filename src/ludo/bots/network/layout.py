"""The shape of the value network, which gives each seat's chance of being the next to finish.

Every stack sums its traits into a small layer of its own, which is scaled by a gate for its step (so that
a risk weighs as much as the pawn at risk) and added to its seat's pool. The pools and the facts feed two more
layers and a softmax. The weights are rows, WIDTH wide. `plain_network` and `compiled_network` both run them.
"""

from ludo.bots.network import features
from ludo.bots.network.features import rule_flags
from ludo.core.boards.board import MOST_SEATS
from ludo.core.color import Color
from ludo.core.engine.state import RACING, TURN, State, Switches
from ludo.core.rules import Rules, switches_of

# On the usual cross: `classic` between two and among more, `stars`, and all other rules. Then a board each.
NETWORK_NAMES = ("duel", "crowd", "stars", "house", "six_arms", "german", "danish")
DUEL, CROWD, STARS, HOUSE, SIX_ARMS, GERMAN, DANISH = range(len(NETWORK_NAMES))
_STARS_FLAGS = rule_flags(switches_of(Rules("stars"), list(Color)))

WIDTH = 32
TRUNK_ROWS = 3
FACT_ROWS = TRUNK_ROWS + 1  # A fact speaks to the trunk, and with its last row to every stack.

# Where each part of the weights begins.
FACT_WEIGHTS = 0
TRAIT_WEIGHTS = FACT_WEIGHTS + FACT_ROWS * features.FACTS
GATE_WEIGHTS = TRAIT_WEIGHTS + features.TRAITS
TRUNK_WEIGHTS = GATE_WEIGHTS + features.GATES  # + WIDTH * (MOST_SEATS * trunk row + seat) + lane
HEAD_WEIGHTS = TRUNK_WEIGHTS + WIDTH * MOST_SEATS * TRUNK_ROWS  # + WIDTH * trunk row + lane
HEAD_BIAS = HEAD_WEIGHTS + WIDTH * TRUNK_ROWS
OUTPUT_WEIGHTS = HEAD_BIAS + 1  # + seat
WEIGHT_ROWS = OUTPUT_WEIGHTS + MOST_SEATS


def network_for(state: State, switches: Switches) -> int:
    if switches.board.seats == MOST_SEATS:
        return SIX_ARMS
    if switches.board.one_to_a_square:
        return GERMAN
    if switches.board.stars:
        return DANISH
    flags = rule_flags(switches)
    if flags:
        return STARS if flags == _STARS_FLAGS else HOUSE
    others = state[RACING] & ~(1 << state[TURN])
    return CROWD if others & others - 1 else DUEL
