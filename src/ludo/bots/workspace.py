"""What the strong bots know, the files that hold it, and the room in which they think."""

import threading
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.endgame import Table
from ludo.bots.features import INPUTS_SHAPE, Inputs
from ludo.bots.network import LAYER_ROWS, WEIGHT_ROWS
from ludo.bots.vectors import Floats, aligned_zeros
from ludo.core.boards.cross import SEATS
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import STATE_SIZE, State

Chances = NDArray[np.float64]

DATA_FOLDER = Path(__file__).parent / "data"
NETWORKS_FILE = "networks.npz"
TABLE_FILE = "endgames.npz"

# A network each for `classic` between two, `classic` among more, and all other rules.
NETWORK_NAMES = ("duel", "crowd", "house")
DUEL, CROWD, HOUSE = range(len(NETWORK_NAMES))

DEEPEST = 2  # the most rolls that a search may look ahead
# Rows of `Mind.states` and `Mind.chances`. The first ones hold the line of play being searched.
ROLLED = DEEPEST + 1
TRIED = ROLLED + 1
RANKED = TRIED + 1  # + choice

MEMORY_BITS = 11


class Mind(NamedTuple):
    """Compiled code allocates nothing, so it is handed all of this. One thread may use it at a time."""

    networks: Floats
    table: Table
    inputs: Inputs
    layers: Floats
    states: NDArray[np.int64]
    chances: Chances
    # What the network said of recent positions, since a search meets many again. Zero keys are empty.
    memory_keys: NDArray[np.int64]
    memory: Floats


def new_mind(networks: Floats | None = None, table: Table | None = None) -> Mind:
    """A mind that knows what is given, or else what the package ships."""
    return Mind(
        read_networks(DATA_FOLDER) if networks is None else networks,
        read_table(DATA_FOLDER) if table is None else table,
        np.zeros(INPUTS_SHAPE, np.uint16),
        aligned_zeros(LAYER_ROWS),
        np.zeros((RANKED, STATE_SIZE), np.int64),
        np.zeros((RANKED + PASS + 1, SEATS)),
        np.zeros((1 << MEMORY_BITS, 2), np.int64),
        np.zeros((1 << MEMORY_BITS, SEATS), np.float32),
    )


def as_row(state: State) -> Any:
    """A state in the form that compiled code takes."""
    return np.array(state, np.int64)


_threads = threading.local()


def own_mind() -> Mind:
    """The calling thread's."""
    if not hasattr(_threads, "mind"):
        _threads.mind = new_mind()
    mind: Mind = _threads.mind
    return mind


@cache
def read_networks(folder: Path) -> Floats:
    networks = aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS)
    with np.load(folder / NETWORKS_FILE, allow_pickle=False) as arrays:
        networks[:] = [arrays[name] for name in NETWORK_NAMES]
    return networks


def write_networks(folder: Path, networks: Floats) -> None:
    duel, crowd, house = networks.astype(np.float16)
    np.savez_compressed(folder / NETWORKS_FILE, duel=duel, crowd=crowd, house=house)


@cache
def read_table(folder: Path) -> Table:
    with np.load(folder / TABLE_FILE, allow_pickle=False) as arrays:
        steps = arrays["high"].astype(np.uint16) << 8 | arrays["low"]
    table: Table = steps.cumsum(axis=0, dtype=np.uint16).cumsum(axis=1, dtype=np.uint16)
    return table


def write_table(folder: Path, table: Table) -> None:
    """Neighbouring positions are alike, so their differences, a byte at a time, pack far smaller."""
    steps = np.diff(np.diff(table, axis=0, prepend=np.uint16(0)), axis=1, prepend=np.uint16(0))
    np.savez_compressed(folder / TABLE_FILE, high=(steps >> 8).astype(np.uint8), low=steps.astype(np.uint8))
