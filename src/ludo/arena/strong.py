"""The compiled loop with `hard` and `expert` in it, kept apart so that other matches never load them."""

from typing import Any

from ludo.bots.mind import own_mind
from ludo.bots.strong import choose_compiled
from ludo.sim.jit import compiled
from ludo.sim.loop import play_games


def play_strong_games(*arguments: Any) -> None:
    """Takes the arguments of `play_fixed_games`."""
    _play(arguments, own_mind())


@compiled(_nrt=False)
def _play(arguments: Any, mind: Any) -> None:
    row, switches, seatings, kinds, seed, first_number, outcomes = arguments
    play_games(row, switches, seatings, kinds, seed, first_number, outcomes, choose_compiled, mind)
