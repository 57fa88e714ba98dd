"""The compiled batch with `hard` and `expert` in it, kept apart so that other batches never load them."""

from ludo.bots.search.compiled import choose_compiled, thread_workspace
from ludo.bots.search.lookahead import Workspace
from ludo.compiled.jit import call_on, compiled
from ludo.compiled.loop import Integers
from ludo.envs.batch import Games, Report, step_games


def step_games_with_search(games: Games, orders: Integers, report: Report) -> None:
    call_on(games.lineup.switches.board, _step, games, orders, report, thread_workspace())


@compiled(_nrt=False)
def _step(games: Games, orders: Integers, report: Report, workspace: Workspace) -> None:
    step_games(games, orders, report, choose_compiled, workspace)
