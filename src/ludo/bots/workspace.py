"""What a search works with: the network, the endgame table, and room for its sums."""

from collections.abc import MutableSequence
from functools import partial
from typing import Any, NamedTuple

from ludo.bots.data_files import DATA_FOLDER, read_table
from ludo.bots.search.endgame import StoredTable
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import STATE_SIZE

Chances = MutableSequence[float]  # by seat

DEEPEST = 2  # the most rolls that a search may look ahead
# Rows of `Workspace.states` and `Workspace.chances`. The first ones hold the line of play being searched.
ROLLED = DEEPEST + 1
TRIED = ROLLED + 1
STATE_ROWS = TRIED + 1
APPRAISED = TRIED + 1
RANKED = APPRAISED + 1  # + choice
CHANCE_ROWS = RANKED + PASS + 1

_STORED_TABLE = StoredTable(partial(read_table, DATA_FOLDER))


class Workspace(NamedTuple):
    """Lists in plain play, and arrays for compiled code, which allocates nothing. One thread at a time."""

    evaluator: Any
    table: Any
    states: Any
    chances: Any


def plain_workspace() -> Workspace:
    states = [[0] * STATE_SIZE for _ in range(STATE_ROWS)]
    return Workspace(None, _STORED_TABLE, states, [[0.0] * MOST_SEATS for _ in range(CHANCE_ROWS)])
