"""The bots `hard` and `expert`. Their pickles name this module, so it must not move."""

from ludo.bots.fixed import BuiltInBot
from ludo.bots.search.lookahead import EXPERT_DEPTH, HARD_DEPTH
from ludo.bots.thinking import strong_choice
from ludo.core.engine.state import State, Switches


class HardBot(BuiltInBot):
    """Plays the move that the network likes best."""

    depth = HARD_DEPTH

    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return strong_choice(state, switches, choices, self.depth)


class ExpertBot(HardBot):
    """Also looks at every way the next rolls can fall, and plays solved endgames perfectly."""

    depth = EXPERT_DEPTH
