"""The compiled batch with `hard` and `expert` in it, kept apart so that other batches never load them."""

from ludo.bots.strong import choose_compiled
from ludo.bots.workspace import Mind, own_mind
from ludo.compiled.jit import compiled
from ludo.compiled.loop import Integers
from ludo.envs.batch import Games, Report, step_games


def step_strong_games(games: Games, orders: Integers, report: Report) -> None:
    _step(games, orders, report, own_mind())


@compiled(_nrt=False)
def _step(games: Games, orders: Integers, report: Report, mind: Mind) -> None:
    step_games(games, orders, report, choose_compiled, mind)
