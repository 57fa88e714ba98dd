"""`expert` with the package's networks, against `expert` with those in a folder, in games for two.

Each seed is played twice with the seats swapped, so the pair is the unit of the interval.
"""

from pathlib import Path
from typing import Annotated

import numba
import numpy as np
import typer
from strength import Z

from ludo import Game
from ludo.bots.search.compiled import as_row, choose_compiled, networks_in, new_workspace
from ludo.bots.search.lookahead import EXPERT_DEPTH
from ludo.core.engine.dice import seeded_die
from ludo.core.engine.state import RACING, SEATED, TURN, WINNER, set_up
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.game import state_of, switches_in


@numba.njit
def wins_by_pair(state, switches, ours, theirs, pairs, seed):
    wins = np.zeros(pairs)
    for game in range(2 * pairs):
        set_up(state, switches, state[SEATED], 0)
        goes_first, rolled = game % 2 == 0, 0
        while state[RACING]:
            choices = apply_roll(state, switches, seeded_die(seed + game // 2, rolled))
            rolled += 1
            if choices:
                workspace = ours if (state[TURN] == 0) == goes_first else theirs
                apply_choice(
                    state, switches, choose_compiled(state, switches, choices, workspace, EXPERT_DEPTH)
                )
        wins[game // 2] += ((state[WINNER] == 0) == goes_first) / 2
    return wins


def main(
    folder: Path,
    rules: str = "classic",
    games: Annotated[int, typer.Option(min=4)] = 40_000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 60_001,
) -> None:
    game, workspaces = Game(2, rules), (new_workspace(), new_workspace(networks_in(folder)))
    wins = wins_by_pair(as_row(state_of(game)), switches_in(game), *workspaces, games // 2, seed)
    margin = Z * wins.std(ddof=1) / np.sqrt(len(wins))
    print(
        f"{rules}: the package's networks win {wins.mean():.2%} +/- {margin:.2%} of {2 * len(wins):,} games"
    )


if __name__ == "__main__":
    typer.run(main)
