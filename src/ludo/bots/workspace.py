"""The arrays that a search works with: the weights, the endgame table, and room for its sums."""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.data_files import DATA_FOLDER, read_networks, read_table
from ludo.bots.endgame import Table
from ludo.bots.features import INPUTS_SHAPE, Inputs
from ludo.bots.network import LAYER_ROWS
from ludo.bots.vectors import Floats, aligned_zeros
from ludo.core.boards.cross import SEATS
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import STATE_SIZE, State

Chances = NDArray[np.float64]

DEEPEST = 2  # the most rolls that a search may look ahead
# Rows of `Workspace.states` and `Workspace.chances`. The first ones hold the line of play being searched.
ROLLED = DEEPEST + 1
TRIED = ROLLED + 1
RANKED = TRIED + 1  # + choice

MEMORY_BITS = 11


class Workspace(NamedTuple):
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


def new_workspace(networks: Floats | None = None, table: Table | None = None) -> Workspace:
    """With the networks and the table that are given, or else those that the package ships."""
    return Workspace(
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


def thread_workspace() -> Workspace:
    """The calling thread's own, made on first use."""
    if not hasattr(_threads, "workspace"):
        _threads.workspace = new_workspace()
    workspace: Workspace = _threads.workspace
    return workspace
