"""The search, compiled, and the weights, the endgame table and a workspace as the arrays that it takes."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludo.bots.network.compiled import new_evaluator
from ludo.bots.network.layout import DATA_FOLDER, NETWORK_NAMES, WEIGHT_ROWS, WIDTH, read_weights
from ludo.bots.network.vectors import Floats, aligned_zeros
from ludo.bots.search import endgame, lookahead, playouts
from ludo.bots.search.endgame import PAIRS, read_table
from ludo.bots.search.lookahead import CHANCE_ROWS, STATE_ROWS, Workspace
from ludo.compiled.jit import call_on, compiled, jitable, jitable_module
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.state import STATE_SIZE, State, Switches

EndgameTable = NDArray[np.uint16]


def weights_from(stored: bytes) -> Floats:
    return np.frombuffer(stored, "<f2").reshape(WEIGHT_ROWS, WIDTH).astype(np.float32)


def stored_weights(weights: Floats) -> bytes:
    return weights.astype("<f2").tobytes()


def table_from(stored: bytes) -> EndgameTable:
    high, low = np.frombuffer(stored, np.uint8).reshape(2, PAIRS, PAIRS)
    table: EndgameTable = (high.astype(np.uint16) << 8 | low).cumsum(axis=1, dtype=np.uint16)
    return table


def stored_table(table: EndgameTable) -> bytes:
    steps = np.diff(table, axis=1, prepend=np.uint16(0))
    return np.array([steps >> 8, steps & 0xFF], np.uint8).tobytes()


@cache
def networks_in(folder: Path) -> Floats:
    networks = aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS)
    for network, name in zip(networks, NETWORK_NAMES, strict=True):
        network[:] = weights_from(read_weights(folder, name))
    return networks


@cache
def shipped_table() -> EndgameTable:
    return table_from(read_table(DATA_FOLDER))


def new_workspace(networks: Floats | None = None, table: EndgameTable | None = None) -> Workspace:
    """With the networks and the table that are given, or else those that the package ships."""
    return Workspace(
        new_evaluator(networks_in(DATA_FOLDER) if networks is None else networks),
        shipped_table() if table is None else table,
        np.zeros((STATE_ROWS, STATE_SIZE), np.int64),
        np.zeros((CHANCE_ROWS, MOST_SEATS)),
    )


def as_row(state: State) -> Any:
    return np.array(state, np.int64)


_threads = threading.local()


def thread_workspace() -> Workspace:
    """The calling thread's own, made on first use."""
    if not hasattr(_threads, "workspace"):
        _threads.workspace = new_workspace()
    workspace: Workspace = _threads.workspace
    return workspace


jitable_module(endgame)
jitable_module(lookahead, subroutines=lookahead.LARGE_FUNCTIONS)
jitable_module(playouts, subroutines=playouts.LARGE_FUNCTIONS)


@jitable
def choose_compiled(state: State, switches: Switches, choices: int, workspace: Workspace, depth: int) -> int:
    """`choose_strong` for other compiled loops, which then share the one cached copy of the search."""
    # Numba would compile another copy for a constant, so the last argument is a comparison that is false.
    return _think(state, switches, choices, workspace, depth, choices == 0)


def think(
    state: State, switches: Switches, choices: int, depth: int, is_coaching: bool
) -> tuple[int, Workspace]:
    workspace = thread_workspace()
    choice = call_on(switches.board, _think, as_row(state), switches, choices, workspace, depth, is_coaching)
    return choice, workspace


def play_out(
    state: State,
    switches: Switches,
    choice: int,
    resigned: int,
    workspace: Workspace,
    use_table: bool,
    seed: int,
    games: range,
) -> NDArray[np.float64]:
    """A row of outcomes for each game. See `playouts.play_out`."""
    outcomes = np.zeros((len(games), MOST_SEATS))
    arguments = (choice, resigned, workspace, use_table, np.uint64(seed), games.start, outcomes)
    call_on(switches.board, _play_out, as_row(state), switches, *arguments)
    return outcomes


_play_out = compiled(_nrt=False)(playouts.play_out)

# One entry point for the bots and the coach, so that each board is compiled only once.
_think = compiled(_nrt=False)(lookahead.think)
