"""The bots `hard` and `expert`, and their search for the coach. It runs plain until it is worth compiling."""

import time
from collections.abc import Sequence

from ludo.bots import warming
from ludo.bots.fixed import BuiltInBot
from ludo.bots.search import lookahead, playouts
from ludo.bots.search.lookahead import EXPERT_DEPTH, HARD_DEPTH, RANKED, Chances, Workspace, plain_workspace
from ludo.compiled import can_compile
from ludo.core.boards.board import MOST_SEATS
from ludo.core.engine.hand import CHOICES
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
        choice: _ranked(workspace, switches, choice) for choice in range(CHOICES) if choices >> choice & 1
    }


def play_out(
    state: State, switches: Switches, choice: int, resigned: Sequence[int], seed: int, games: range
) -> list[list[float]]:
    """Each game's outcome by seat, less its luck. Even a few games are worth the wait for the compiler."""
    mask = sum(1 << seat for seat in resigned)
    if can_compile():
        from ludo.bots.search import compiled

        workspace = compiled.thread_workspace()
        rows = compiled.play_out(state, switches, choice, mask, workspace, True, seed, games)
        outcomes: list[list[float]] = rows.tolist()
    else:
        outcomes = [[0.0] * MOST_SEATS for _ in games]
        playouts.play_out(state, switches, choice, mask, plain_workspace(), True, seed, games.start, outcomes)
    return outcomes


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
