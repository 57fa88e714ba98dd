"""The bots `hard` and `expert`, and their search for the coach. It runs plain until it is worth compiling."""

import time

from ludo.bots import warming
from ludo.bots.fixed import BuiltInBot
from ludo.bots.search import lookahead
from ludo.bots.search.lookahead import EXPERT_DEPTH, HARD_DEPTH, RANKED, Chances, Workspace, plain_workspace
from ludo.core.engine.moves import PASS
from ludo.core.engine.state import State, Switches


class HardBot(BuiltInBot):
    """Plays the move that the network likes best."""

    depth = HARD_DEPTH

    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return strong_choice(state, switches, choices, self.depth)


class ExpertBot(HardBot):
    """Also looks at every way the next rolls can fall, and plays solved endgames perfectly."""

    depth = EXPERT_DEPTH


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
    if warming.should_search_compiled(switches.board):
        from ludo.bots.search import compiled

        return compiled.think(state, switches, choices, depth, is_coaching)
    workspace, began = plain_workspace(), time.perf_counter()
    choice = lookahead.think(state, switches, choices, workspace, depth, is_coaching)
    warming.count_plain_work(warming.SEARCH, switches.board, time.perf_counter() - began)
    return choice, workspace
