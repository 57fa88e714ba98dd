"""What `expert` loses at each decision of whole games, judged by rollouts with the luck taken out.

Each move that comes near the best is played on many times by `hard`, on the same dice. A rollout's result is
the chance at its end, less the luck of each of its rolls. Half of the rollouts pick the best move and the
other half value it, as the largest of several noisy figures is too large. So the loss errs on the low side.
"""

from pathlib import Path
from typing import Annotated

import numba
import numpy as np
import typer
from strength import in_points, mean_and_margin

from ludo import Game
from ludo.bots.network.layout import DATA_FOLDER
from ludo.bots.search.compiled import as_row, choose_compiled, networks_in, new_workspace
from ludo.bots.search.lookahead import EXPERT_DEPTH, RANKED, award, judge, play_roll, weigh_choices
from ludo.core.engine.dice import seeded_die
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import FACES, RACING, TURN, copy_state
from ludo.core.engine.turns import apply_choice
from ludo.core.game import choices_of, state_of, switches_in

NEAR = 0.02  # A move that the search puts further behind than this is taken not to be the best.
DECISIONS_APART = 7


@numba.njit
def rollout(state, switches, workspace, choice, seed, rolls):
    seat, now, chances = state[TURN], workspace.states[0], workspace.chances[1]
    copy_state(state, now)
    apply_choice(now, switches, choice)
    if now[RACING]:
        judge(now, switches, workspace, True, chances)
    else:
        award(state, switches, chances)
    luck = 0.0
    for roll in range(rolls):
        if not now[RACING]:
            break
        die, mean = seeded_die(seed, roll), 0.0
        for later in range(FACES):  # The die that fell is tried last, so that its outcome is left.
            play_roll(switches, workspace, True, 0, (die + later) % FACES + 1)
            mean += chances[seat] / FACES
        luck += chances[seat] - mean
        copy_state(workspace.states[1], now)
    return chances[seat] - luck


@numba.njit
def decide_and_judge(state, switches, choices, players, judges, seed, rollouts, rolls):
    """The player's choice, and what it loses."""
    played = choose_compiled(state, switches, choices, players, EXPERT_DEPTH)
    best = weigh_choices(state, switches, choices if rollouts else 1 << played, judges, EXPERT_DEPTH, True)
    searched = judges.chances[RANKED:, state[TURN]].copy()
    near = [
        each for each in range(PASS + 1) if choices >> each & 1 and searched[each] > searched[best] - NEAR
    ]
    if not rollouts or near == [played]:
        return played, 0.0
    halves = np.full((2, PASS + 1), -np.inf)
    for choice in set([*near, played]):  # noqa: C405  Numba has no set display.
        halves[:, choice] = 0
        for number in range(rollouts):
            value = rollout(state, switches, judges, choice, seed + number, rolls)
            halves[number % 2, choice] += value / (rollouts / 2)
    gains = halves[0, halves[1].argmax()] + halves[1, halves[0].argmax()]
    return played, (gains - halves[:, played].sum()) / 2


def main(
    rules: str = "classic",
    players: int = 2,
    games: Annotated[int, typer.Option(min=2)] = 100,
    rollouts: Annotated[int, typer.Option(min=2, help="For each move. An even number.")] = 200,
    rolls: Annotated[int, typer.Option(min=1, help="After so many, the network judges the rest.")] = 16,
    networks: Annotated[
        Path, typer.Option(help="Those that play.", show_default="the package's")
    ] = DATA_FOLDER,
) -> None:
    player, judges, losses, decisions = new_workspace(networks_in(networks)), new_workspace(), [], 0
    for number in range(games):
        game = Game(players, rules, seed=number)
        while game.winner is None:
            game.roll()
            moves = choices_of(game)
            choice = next(iter(moves), None)
            if len(moves) > 1:
                decisions += 1
                count = 0 if decisions % DECISIONS_APART else rollouts
                state, mask = as_row(state_of(game)), sum(1 << each for each in moves)
                arguments = (
                    state,
                    switches_in(game),
                    mask,
                    player,
                    judges,
                    rollouts * decisions,
                    count,
                    rolls,
                )
                choice, loss = decide_and_judge(*arguments)
                losses += [(loss, number)] if count else []
            if moves:
                game.play(moves[choice])
    mean, margin = mean_and_margin(*np.array(losses).T)
    print(
        f"{rules}, {players} players: {len(losses):,} decisions lose {in_points(mean, margin, 3)} points each"
    )
    print(f"A player makes {decisions / games / players:.0f} decisions a game.")


if __name__ == "__main__":
    typer.run(main)
