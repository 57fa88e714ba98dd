"""The shape and the files of the value network, which gives each seat's chance of finishing next.

Every stack sums its traits into a small layer of its own, which is scaled by a gate for its step (so that
a risk weighs as much as the pawn at risk) and added to its seat's pool. The pools and the facts feed two more
layers and a softmax. The weights are rows, WIDTH wide. `plain` and `compiled` both run them.
"""

import gzip
from pathlib import Path

from ludo.bots.network import features
from ludo.bots.network.features import INPUTS_VERSION, is_team_race, rule_flags
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.state import BANKED_SIXES, LOOSE, RACING, TURN, TWO_DICE, State, Switches
from ludo.core.errors import LudoError, excerpt
from ludo.core.rules import Rules, switches_of

# On the usual cross: `classic` between two and among more, five presets, and other rules. Then a board each.
NETWORK_NAMES = (
    *("duel", "crowd", "stars", "quick", "teams", "nigerian", "master", "house"),
    *("six_arms", "german", "danish"),
)
DUEL, CROWD, STARS, QUICK, TEAMS, NIGERIAN, MASTER, HOUSE, SIX_ARMS, GERMAN, DANISH = range(
    len(NETWORK_NAMES)
)
# These change play too little to call for another network.
_SLIGHT_FLAGS = rule_flags(
    switches_of(Rules(), ())._replace(hand=BANKED_SIXES, must_capture=1, roll_for_partner=1)
)
_STARS_FLAGS, _QUICK_FLAGS, _TEAMS_FLAGS = (
    rule_flags(switches_of(Rules(preset), ())) for preset in ("stars", "quick", "teams")
)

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

DATA_FOLDER = Path(__file__).parent.parent / "data"


def network_for(state: State, switches: Switches) -> int:
    if switches.board.seats == MOST_SEATS:
        return SIX_ARMS
    if switches.board.one_to_a_square:
        return GERMAN
    if switches.board.stars:
        return DANISH
    if switches.shut_ramps:
        return MASTER
    if switches.hand == TWO_DICE or switches.captor_finishes or switches.blockades == LOOSE:
        return NIGERIAN
    flags = rule_flags(switches) & ~_SLIGHT_FLAGS
    if flags == _STARS_FLAGS:
        return STARS
    if flags == _QUICK_FLAGS:
        return QUICK
    if flags:
        return TEAMS if flags == _TEAMS_FLAGS and is_team_race(state, switches) else HOUSE
    others = state[RACING] & ~(1 << state[TURN])
    return CROWD if others & others - 1 else DUEL


def read_weights(folder: Path, name: str) -> bytes:
    """Little-endian half-precision floats, row by row."""
    return read_data(folder / f"{name}.gz", INPUTS_VERSION)


def write_weights(folder: Path, name: str, weights: bytes) -> None:
    write_data(folder / f"{name}.gz", INPUTS_VERSION, weights)


def read_data(file: Path, version: int) -> bytes:
    """A data file is gzipped, and holds a line with its version and then bare numbers, so it needs no NumPy.

    One made for other inputs could fit them in shape, and silently play badly.
    """
    found, _, numbers = gzip.decompress(file.read_bytes()).partition(b"\n")
    if found != b"%d" % version:
        raise LudoError(
            f"{file} was made for version {excerpt(found.decode('latin-1'))} of the bots' inputs, but this "
            f"code has version {version}: install Fair Ludo again or, in a clone, run scripts/train.py"
        )
    return numbers


def write_data(file: Path, version: int, numbers: bytes) -> None:
    file.write_bytes(gzip.compress(b"%d\n" % version + numbers, mtime=0))
