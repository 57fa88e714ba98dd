"""The compiled loop with `hard` and `expert` in it, kept apart so that other matches never load them."""

from ludo.bots.strong import choose_compiled
from ludo.bots.workspace import Mind, own_mind
from ludo.compiled.jit import compiled
from ludo.compiled.loop import Integers, Lineup, play_games


def play_strong_games(
    row: Integers, lineup: Lineup, seed: int, first_number: int, outcomes: Integers
) -> None:
    _play(row, lineup, seed, first_number, outcomes, own_mind())


@compiled(_nrt=False)
def _play(
    row: Integers, lineup: Lineup, seed: int, first_number: int, outcomes: Integers, mind: Mind
) -> None:
    play_games(row, lineup, seed, first_number, outcomes, choose_compiled, mind)
