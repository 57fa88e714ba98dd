"""The compiled loop with `hard` and `expert` in it, kept apart so that other matches never load them."""

from ludo.bots.search.compiled import choose_compiled, thread_workspace
from ludo.bots.search.lookahead import Workspace
from ludo.compiled.jit import compiled
from ludo.compiled.loop import Integers, Lineup, play_games


def play_games_with_search(
    row: Integers, lineup: Lineup, seed: int, first_number: int, outcomes: Integers
) -> None:
    _play(row, lineup, seed, first_number, outcomes, thread_workspace())


@compiled(_nrt=False)
def _play(
    row: Integers, lineup: Lineup, seed: int, first_number: int, outcomes: Integers, workspace: Workspace
) -> None:
    play_games(row, lineup, seed, first_number, outcomes, choose_compiled, workspace)
