"""The way in to the compiled search, for the bots, the coach and the compiled game loops."""

from ludo.bots.search import choose_strong, weigh_choices
from ludo.bots.workspace import RANKED, Chances, Workspace, as_row, thread_workspace
from ludo.compiled.jit import compiled, jitable
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import State, Switches


@jitable
def choose_compiled(state: State, switches: Switches, choices: int, workspace: Workspace, depth: int) -> int:
    """`choose_strong` for other compiled loops, which then share the one cached copy of the search."""
    # Numba would compile another copy for a constant, so the last argument is a comparison that is false.
    return _think(state, switches, choices, workspace, depth, choices == 0)


def chances_before_roll(state: State, switches: Switches, depth: int) -> Chances:
    """By seat, for the contest now being played, looking `depth` rolls ahead."""
    return _weigh(state, switches, 0, depth)[0]


def chances_by_choice(state: State, switches: Switches, choices: int, depth: int) -> dict[int, Chances]:
    """The same after each of a mask of choices, for the roll that awaits its move."""
    ranked = _weigh(state, switches, choices, depth)
    return {choice: ranked[choice] for choice in range(PASS + 1) if choices >> choice & 1}


def _weigh(state: State, switches: Switches, choices: int, depth: int) -> list[Chances]:
    workspace = thread_workspace()
    _think(as_row(state), switches, choices, workspace, depth, True)
    return list(workspace.chances[RANKED:].copy())


@compiled(_nrt=False)
def _think(
    state: State, switches: Switches, choices: int, workspace: Workspace, depth: int, is_coaching: bool
) -> int:
    """One entry point for the bots and the coach, so that a player waits for the compiler only once."""
    if is_coaching:
        return weigh_choices(state, switches, choices, workspace, depth, True)
    return choose_strong(state, switches, choices, workspace, depth)
