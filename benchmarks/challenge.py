"""`expert` with the package's networks, against `expert` with those in a folder. They sit at alternate seats.

Each seed is played twice with the seats swapped, so the pair is the unit of the interval. The luck of the
dice is taken out of each result, as in a rollout.
"""

from pathlib import Path
from typing import Annotated

import numba
import numpy as np
import typer
from strength import Z

from ludo import Game
from ludo.bots.search.compiled import as_row, choose_compiled, networks_in, new_workspace
from ludo.bots.search.lookahead import EXPERT_DEPTH, play_roll
from ludo.core.color import SEAT
from ludo.core.engine.dice import seeded_die
from ludo.core.engine.state import FACES, RACING, SEATED, TURN, WINNER, copy_state, set_up
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.game import state_of, switches_in


@numba.njit
def luck_of(state, switches, workspace, seats, die):
    """For the side that sits at a mask of seats."""
    copy_state(state, workspace.states[0])
    luck = 0.0
    for face in range(1, FACES + 1):
        play_roll(switches, workspace, True, 0, face)
        for seat in range(switches.board.seats):
            if seats >> seat & 1:
                luck += workspace.chances[1, seat] * ((face == die) - 1 / FACES)
    return luck / 2 if switches.teams else luck  # Both partners have their team's chance.


@numba.njit
def wins_by_pair(state, switches, alternate, ours, theirs, pairs, seed):
    wins = np.zeros(pairs)
    for game in range(2 * pairs):
        set_up(state, switches, state[SEATED], 0)
        our_seats, rolled, luck = alternate if game % 2 else state[SEATED] ^ alternate, 0, 0.0
        while state[RACING]:
            die = seeded_die(seed + game // 2, rolled)
            luck += luck_of(state, switches, ours, our_seats, die)
            choices = apply_roll(state, switches, die)
            rolled += 1
            if choices:
                workspace = ours if our_seats >> state[TURN] & 1 else theirs
                apply_choice(
                    state, switches, choose_compiled(state, switches, choices, workspace, EXPERT_DEPTH)
                )
        wins[game // 2] += ((our_seats >> state[WINNER] & 1) - luck) / 2
    return wins


def main(
    folder: Path,
    rules: Annotated[list[str] | None, typer.Option(help="Repeat for more.", show_default="classic")] = None,
    players: Annotated[
        list[int] | None, typer.Option(help="2, 4 or 6. Repeat for more.", show_default="2")
    ] = None,
    games: Annotated[int, typer.Option(min=4)] = 4000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 60_001,
) -> None:
    workspaces = new_workspace(), new_workspace(networks_in(folder))
    for text in rules or ["classic"]:
        for count in players or [2]:
            game = Game(count, text)
            switches, alternate = switches_in(game), sum(1 << SEAT[color] for color in game.players[::2])
            if count % 2 or (switches.teams and count != 4):
                raise typer.BadParameter(f"{count} players under {text} do not make two even sides")
            wins = wins_by_pair(as_row(state_of(game)), switches, alternate, *workspaces, games // 2, seed)
            share = f"{wins.mean():.2%} +/- {Z * wins.std(ddof=1) / np.sqrt(len(wins)):.2%}"
            print(
                f"{text}, {count} players: the package's networks win {share} of {2 * len(wins):,} games",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
