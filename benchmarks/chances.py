"""How far the coach's chance for the favourite is from rollouts, in single positions.

Calibration averages errors of both signs away; this does not. Each position comes from a game of its own.
Where the coach and the rollouts name different favourites, the larger error counts. Amounts are points.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from strength import AHEAD, in_points, mean_and_margin

from ludo import Game
from ludo.bots.fixed import medium_choice
from ludo.bots.network.layout import DATA_FOLDER
from ludo.bots.search import compiled
from ludo.bots.search.lookahead import EXPERT_DEPTH, HARD_DEPTH, RANKED, Workspace
from ludo.core.color import SEAT
from ludo.core.engine.dice import seeded_die
from ludo.core.engine.hand import PASS
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, HELD, RACING, State, Switches
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.game import state_of, switches_in

TABLES = [
    *(f"{preset}:{players}" for preset in ("classic", "stars", "quick") for players in (2, 3, 4)),
    "teams:4",
    *(f"{preset}:{players}" for preset in ("german", "danish", "nigerian", "master") for players in (2, 4)),
    "classic:6",
]
LIMIT = 0.05
FEWEST_GAMES, MOST_GAMES = 50, 3200
CLEAR = 2.5  # standard errors
# For calibration. High chances are rare and brief, so they are sampled more often.
SAMPLED_EVERY, WHEN_AHEAD = 900, 36


class Stage(StrEnum):
    END = "end"  # 8 hands before it
    LATE = "late"  # 40 hands before the end
    MIDDLE = "middle"


class Player(StrEnum):
    HARD = "hard"
    MEDIUM = "medium"


def states_in(game: Game, player: Player, seed: int) -> list[State]:
    """Before each hand of a whole game."""
    state, switches, states, rolls = list(state_of(game)), switches_in(game), [], 0
    while state[RACING]:
        if not state[HELD]:
            states.append(list(state))
        rolls += 1
        apply_roll(state, switches, seeded_die(seed, rolls))
        while state[DIE]:
            choices = legal_choices(state, switches)
            if choices.bit_count() == 1:
                apply_choice(state, switches, choices.bit_length() - 1)
            elif player == Player.HARD:
                apply_choice(state, switches, compiled.think(state, switches, choices, HARD_DEPTH, False)[0])
            else:
                apply_choice(state, switches, medium_choice(state, switches, choices))
    return states


def state_at(stage: Stage, states: Sequence[State]) -> State:
    hands_left = {Stage.END: 8, Stage.LATE: 40, Stage.MIDDLE: len(states) // 2}[stage]
    return states[max(len(states) - hands_left, 0)]


def chances_by(
    workspace: Workspace, state: State, switches: Switches, depth: int = EXPERT_DEPTH
) -> np.ndarray:
    compiled.call_on(
        switches.board, compiled._think, compiled.as_row(state), switches, 0, workspace, depth, True
    )
    return workspace.chances[RANKED, : switches.board.seats].copy()


def errors_at(
    state: State, switches: Switches, coaches: Sequence[Workspace], seed: int, most_games: int
) -> np.ndarray:
    """Each coach's error, and the rollouts' variance. They go on until the error is clear of LIMIT."""
    guesses = [chances_by(each, state, switches) for each in coaches]
    outcomes = np.zeros((0, switches.board.seats))
    while True:
        games = range(len(outcomes), max(2 * len(outcomes), FEWEST_GAMES))
        more = compiled.play_out(state, switches, PASS, 0, coaches[0], True, seed, games)
        outcomes = np.vstack([outcomes, more[:, : switches.board.seats]])
        truth, variance = outcomes.mean(axis=0), outcomes.var(axis=0, ddof=1) / len(outcomes)
        found = np.array(
            [
                max((abs(guess - truth)[seat], variance[seat]) for seat in (guess.argmax(), truth.argmax()))
                for guess in guesses
            ]
        )
        if len(outcomes) >= most_games or (abs(found[:, 0] - LIMIT) > CLEAR * np.sqrt(found[:, 1])).all():
            return found


def measure(
    table: str, stages: Sequence[Stage], positions: int, player: Player, folders: Sequence[Path], seed: int
) -> Iterator[str]:
    game, coaches = set_up(table, folders)
    found: dict[Stage, list[np.ndarray]] = {stage: [] for stage in stages}
    for number in range(positions):
        states = states_in(game, player, seed + number)
        for stage in stages:
            # Earlier positions take far longer to play out, and only their mean error is wanted.
            most_games = MOST_GAMES if stage == Stage.END else FEWEST_GAMES
            found[stage].append(
                errors_at(state_at(stage, states), switches_in(game), coaches, ~number % 2**62, most_games)
            )
    for stage in stages:
        for folder, (errors, noise) in zip(folders, np.transpose(found[stage], (1, 2, 0)), strict=True):
            size = np.sqrt(max((errors**2 - noise).mean(), 0))
            line = f"{table}, {stage}: RMS error {100 * size:.1f}"
            if stage == Stage.END:
                within = (errors <= LIMIT).sum()
                line += (
                    f", within {100 * LIMIT:.0f} in {within} of {positions}, worst {100 * errors.max():.1f}"
                )
            yield labelled(line, folder)


def calibrate(table: str, games: int, player: Player, folders: Sequence[Path], seed: int) -> Iterator[str]:
    """By tenth of the coach's chance, the mean gap to one rollout, which spreads far less than a win."""
    game, coaches = set_up(table, folders)
    switches, random = switches_in(game), np.random.default_rng(seed)
    seats = [SEAT[color] for color in game.players]
    guesses, outcomes, numbers = [], [], []
    for number in range(games):
        states = states_in(game, player, seed + number)
        for index in np.flatnonzero(random.random(len(states)) < WHEN_AHEAD / SAMPLED_EVERY):
            state = states[index]
            if random.integers(WHEN_AHEAD) and chances_by(coaches[0], state, switches, 0).max() < AHEAD:
                continue
            guesses.append([chances_by(each, state, switches)[seats] for each in coaches])
            one = range(len(outcomes), len(outcomes) + 1)
            outcomes.append(
                compiled.play_out(state, switches, PASS, 0, coaches[0], True, seed, one)[0, seats]
            )
            numbers += [number] * len(seats)
    for folder, guess in zip(folders, np.swapaxes(guesses, 0, 1), strict=True):
        misses, tenths = (outcomes - guess).ravel(), np.minimum(10 * guess.ravel(), 9).astype(int)
        gaps = [
            mean_and_margin(misses[tenths == tenth], np.array(numbers)[tenths == tenth])
            for tenth in np.unique(tenths)
        ]
        worst = in_points(*max(gaps, key=lambda gap: abs(gap[0])), 1)
        by_tenth = " ".join(f"{100 * gap:+.1f}" for gap, _ in gaps)
        yield labelled(f"{table}, {len(outcomes):,} positions: {by_tenth}; worst {worst}", folder)


def set_up(table: str, folders: Sequence[Path]) -> tuple[Game, list[Workspace]]:
    rules, _, players = table.rpartition(":")
    return Game(int(players), rules, 1), [
        compiled.new_workspace(compiled.networks_in(each)) for each in folders
    ]


def labelled(line: str, folder: Path) -> str:
    return line if folder == DATA_FOLDER else f"{line} ({folder})"


def main(
    tables: Annotated[
        list[str] | None, typer.Argument(metavar="RULES:PLAYERS...", show_default="all")
    ] = None,
    stage: Annotated[list[Stage] | None, typer.Option(show_default="all")] = None,
    positions: Annotated[int, typer.Option(min=1, help="For each figure.")] = 300,
    player: Annotated[Player, typer.Option(help="Whose games the positions come from.")] = Player.HARD,
    against: Annotated[
        Path | None, typer.Option(help="Other networks, to measure on the same rollouts.")
    ] = None,
    calibration: Annotated[bool, typer.Option(help="Measure that instead, over --positions games.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 60_001,
) -> None:
    """The RMS error has the rollouts' own variance taken out."""
    folders = [DATA_FOLDER, *([against] if against else [])]
    for table in tables or TABLES:
        if calibration:
            lines = calibrate(table, positions, player, folders, seed)
        else:
            lines = measure(table, stage or list(Stage), positions, player, folders, seed)
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
