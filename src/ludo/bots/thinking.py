"""The way in to the search, for the bots and the coach. It runs plain until compiled code is worth having."""

import time

from ludo.bots import warming
from ludo.bots.search import lookahead as search
from ludo.bots.workspace import RANKED, Chances, Workspace, plain_workspace
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import State, Switches


def strong_choice(state: State, switches: Switches, choices: int, depth: int) -> int:
    return _think(state, switches, choices, depth, is_coaching=False)[0]


def chances_before_roll(state: State, switches: Switches, depth: int) -> Chances:
    """By seat, for the contest now being played, looking `depth` rolls ahead."""
    return _ranked(_think(state, switches, 0, depth, is_coaching=True)[1], switches, 0)


def chances_by_choice(state: State, switches: Switches, choices: int, depth: int) -> dict[int, Chances]:
    """The same after each of a mask of choices, for the roll that awaits its move."""
    _, workspace = _think(state, switches, choices, depth, is_coaching=True)
    return {
        choice: _ranked(workspace, switches, choice) for choice in range(PASS + 1) if choices >> choice & 1
    }


def _ranked(workspace: Workspace, switches: Switches, choice: int) -> Chances:
    return list(map(float, workspace.chances[RANKED + choice][: switches.board.seats]))


def _think(
    state: State, switches: Switches, choices: int, depth: int, is_coaching: bool
) -> tuple[int, Workspace]:
    if warming.should_run_compiled(switches.board):
        from ludo.bots.search import compiled as compiled_search

        return compiled_search.think(state, switches, choices, depth, is_coaching)
    workspace, began = plain_workspace(), time.perf_counter()
    choice = search.think(state, switches, choices, workspace, depth, is_coaching)
    warming.count_plain_work(switches.board, time.perf_counter() - began)
    return choice, workspace
