"""`hard` and `expert`, and the door from plain Python to their compiled search."""

import numpy as np

from ludo.bots.fixed import BuiltInBot
from ludo.bots.mind import RANKED, Chances, Mind, own_mind
from ludo.bots.search import EXPERT_DEPTH, HARD_DEPTH, choose_strong, look_ahead, weigh_choices
from ludo.core.moves import PASS
from ludo.core.state import State, Switches, copy_state
from ludo.sim.jit import compiled

_CHOOSE, _WEIGH, _LOOK = range(3)


class HardBot(BuiltInBot):
    """Plays the move that the network likes best."""

    depth = HARD_DEPTH

    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return _ask(_CHOOSE, state, switches, choices, self.depth)


class ExpertBot(HardBot):
    """Also looks at every way the next rolls can fall, and plays solved endgames perfectly."""

    depth = EXPERT_DEPTH


def chances_before_roll(state: State, switches: Switches, depth: int) -> Chances:
    """By seat, for the contest now being played, looking `depth` rolls ahead."""
    _ask(_LOOK, state, switches, 0, depth)
    return np.array(own_mind().chances[RANKED])


def chances_by_choice(state: State, switches: Switches, choices: int, depth: int) -> dict[int, Chances]:
    """The same after each of a mask of choices, for the roll that awaits its move."""
    _ask(_WEIGH, state, switches, choices, depth)
    ranked = own_mind().chances[RANKED:].copy()
    return {choice: ranked[choice] for choice in range(PASS + 1) if choices >> choice & 1}


def _ask(task: int, state: State, switches: Switches, choices: int, depth: int) -> int:
    return _think(task, np.array(state, np.int64), switches, choices, own_mind(), depth)


@compiled(_nrt=False)
def _think(task: int, state: State, switches: Switches, choices: int, mind: Mind, depth: int) -> int:
    """One entry point for all three tasks, so that a player waits for the compiler only once."""
    if task == _CHOOSE:
        return choose_strong(state, switches, choices, mind, depth)
    if task == _WEIGH:
        return weigh_choices(state, switches, choices, mind, depth, True)
    copy_state(state, mind.states[0])
    look_ahead(switches, mind, True, depth, mind.chances[RANKED])
    return 0
