"""The search, compiled: for `thinking`, and for the compiled game loops."""

from ludo.bots.arrays import as_row, thread_workspace
from ludo.bots.search import endgame
from ludo.bots.search import lookahead as search
from ludo.bots.workspace import Workspace
from ludo.compiled.jit import call_on, compiled, jitable, jitable_module
from ludo.core.engine.state import State, Switches

jitable_module(endgame)
jitable_module(search, subroutines=search.LARGE_FUNCTIONS)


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


# One entry point for the bots and the coach, so that each board is compiled only once.
_think = compiled(_nrt=False)(search.think)
