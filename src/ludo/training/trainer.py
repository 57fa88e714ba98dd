"""Trains the networks, stage by stage, in rounds of self-play and learning.

Each round has its own seed and a checkpoint holds the learner's whole state, so a run that was stopped
and resumed makes the very same weights as one that was not.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ludo.bots.network.features import INPUTS_VERSION
from ludo.bots.network.layout import DATA_FOLDER, NETWORK_NAMES, WEIGHT_ROWS
from ludo.bots.network.vectors import Floats, aligned_zeros
from ludo.bots.search.compiled import as_row, networks_in, new_workspace
from ludo.bots.search.lookahead import Workspace
from ludo.compiled.jit import call_on
from ludo.core.color import COLORS
from ludo.core.engine.state import STATE_SIZE, set_up
from ludo.core.errors import SetupError
from ludo.core.rules import switches_of
from ludo.training.game_mix import GAME_MIXES
from ludo.training.learning import Learner, learn, new_learner, random_weights
from ludo.training.revival import revive
from ludo.training.selfplay import Examples, new_examples, play_game, skip_to_ending


class Stage(NamedTuple):
    network: str
    rounds: int
    rate: float  # at first; it falls to nothing
    fading: float  # TD's λ at first; it falls to _LAST_FADING
    source: str | None  # the network that it begins from, or None for random weights
    endings: float = 0.0  # the share of examples that come from games begun part of the way through
    rolls_left: tuple[int, int] = (10, 120)  # where those begin, evenly on a log scale
    rolls_played: int = 100  # of each, at most
    passes: int = 1  # over each round's examples
    revives: bool = False  # whether it begins by reviving dead units
    mix: str | None = None  # of `GAME_MIXES`, if not the network's own


STAGES = (
    Stage("crowd", 250, 0.004, 0.92, None),
    Stage("duel", 250, 0.004, 0.92, "crowd"),
    Stage("house", 350, 0.004, 0.92, "duel"),
    Stage("house", 300, 0.002, 0.88, "house"),
    Stage("german", 120, 0.004, 0.92, "house"),
    Stage("danish", 140, 0.004, 0.92, "house"),
    Stage("six_arms", 180, 0.004, 0.92, "house"),
    Stage("german", 170, 0.0015, 0.9, "german"),
    Stage("danish", 170, 0.0015, 0.9, "danish"),
    Stage("six_arms", 200, 0.002, 0.95, "six_arms"),
    Stage("duel", 1200, 0.002, 0.85, "duel"),
    Stage("stars", 500, 0.002, 0.88, "house"),
    Stage("crowd", 700, 0.002, 0.9, "crowd"),
    Stage("quick", 130, 0.002, 0.92, "house", endings=0.35, passes=2, revives=True),
    Stage("teams", 150, 0.002, 0.92, "house", endings=0.45, passes=2, revives=True),
    Stage("six_arms", 130, 0.0015, 0.92, "six_arms", endings=0.6, passes=2, revives=True, mix="six_players"),
    Stage("teams", 45, 0.0008, 0.85, "teams", endings=0.6, passes=2, rolls_left=(80, 600), rolls_played=24),
    Stage("teams", 70, 0.0008, 0.85, "teams", endings=0.6, passes=2, rolls_left=(80, 600), rolls_played=24),
    Stage("master", 220, 0.003, 0.92, "house", endings=0.25, passes=2, rolls_left=(10, 400), revives=True),
    Stage("nigerian", 50, 0.003, 0.9, "house", endings=0.25, passes=4, rolls_played=40, revives=True),
    Stage("nigerian", 90, 0.0015, 0.85, "nigerian", endings=0.1, passes=2, rolls_played=40),
    Stage("nigerian", 380, 0.002, 0.8, "nigerian", passes=2, revives=True),
)
_LAST_FADING = 0.8
_WARM_UP_ROUNDS = 5
_ROUNDS_PER_CHECKPOINT = 20
_SAMPLE_FOR_REVIVAL = 4096


@dataclass(frozen=True)
class Trainer:
    folder: Path  # for checkpoints
    report: Callable[[str], None]
    seed: int = 1
    scale: float = 1.0  # of the number of rounds
    examples_per_round: int = 1 << 16

    def train(self, only: Collection[int] = ()) -> dict[str, Floats]:
        """The networks by name. With `only`, just the stages so numbered run, from the package's networks."""
        if unknown := set(only) - set(range(1, len(STAGES) + 1)):
            raise SetupError(f"the stages are numbered 1 to {len(STAGES)}, so there is no {min(unknown)}")
        self.folder.mkdir(parents=True, exist_ok=True)
        networks: dict[str, Floats] = {}
        for number, stage in enumerate(STAGES, 1):
            if only and number not in only:
                continue
            weights = random_weights(np.random.default_rng(self.seed))
            if stage.source in networks:
                weights[:] = networks[stage.source]
            elif stage.source:
                weights[:] = networks_in(DATA_FOLDER)[NETWORK_NAMES.index(stage.source)]
            self._train_stage(number, stage, new_learner(weights))
            networks[stage.network] = weights
        return networks

    def _train_stage(self, number: int, stage: Stage, learner: Learner) -> None:
        name, rounds = f"{number}-{stage.network}", max(1, round(self.scale * stage.rounds))
        checkpoint = self.folder / f"{name}.npz"
        recipe = np.array([self.seed, rounds, self.examples_per_round], np.uint64)
        first = _restore(checkpoint, recipe, learner)
        workspace = new_workspace(aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS), np.zeros((1, 1), np.uint16))
        examples = new_examples(self.examples_per_round)
        began = time.monotonic()
        for done in range(first + 1, rounds + 1):
            random = np.random.default_rng([self.seed, number, done])
            left = 1 - (done - 1) / rounds
            # The network in training plays every game, whichever would later be asked.
            workspace.evaluator.networks[:] = learner.weights
            workspace.evaluator.memory_keys[:] = 0
            fading = _LAST_FADING + left * (stage.fading - _LAST_FADING)
            games = _practise(stage, workspace, random, fading, examples)
            if stage.revives and done == 1:
                sample = examples.inputs[random.permutation(self.examples_per_round)[:_SAMPLE_FOR_REVIVAL]]
                self.report(f"{name}: {revive(learner.weights, sample, random)} dead units revived")
            rate = stage.rate * min(done / _WARM_UP_ROUNDS, 1) * left * left
            order = np.concatenate([random.permutation(self.examples_per_round) for _ in range(stage.passes)])
            error = learn(learner, examples.inputs, examples.targets, order, rate)
            if done % _ROUNDS_PER_CHECKPOINT == 0 or done == rounds:
                _save(checkpoint, recipe, learner, done)
                minutes = (time.monotonic() - began) / (done - first) * (rounds - done) / 60
                self.report(
                    f"{name}: round {done}/{rounds}, {games} games, error {error:.4f}, {minutes:.0f} min left"
                )


def _practise(
    stage: Stage, workspace: Workspace, random: np.random.Generator, fading: float, examples: Examples
) -> int:
    """Fill `examples` afresh. Returns how many games that took."""
    games = filled = shares = 0
    for kind in GAME_MIXES[stage.mix or stage.network]:
        shares += kind.share
        end = len(examples.movers) * shares // 100
        endings_from = end - round(stage.endings * (end - filled))
        while filled < end:
            rules, seated = kind.draw(random)
            seats = [seat for seat in range(len(COLORS)) if seated >> seat & 1]
            first_seat, switches = random.choice(seats), switches_of(rules, [COLORS[seat] for seat in seats])
            start = [0] * STATE_SIZE
            set_up(start, switches, seated, int(first_seat))
            seed = int(random.integers(1 << 62))
            state, last = as_row(start), endings_from
            if filled >= endings_from:
                rolls_left = round(np.exp(random.uniform(*np.log(stage.rolls_left))))
                call_on(switches.board, skip_to_ending, state, switches, workspace, seed + 1, rolls_left)
                last = min(filled + stage.rolls_played, end)
            room = Examples(*(array[:last] for array in examples))  # type: ignore[arg-type]
            filled = call_on(
                switches.board, play_game, state, switches, workspace, seed, fading, room, filled
            )
            games += 1
    return games


def _save(checkpoint: Path, recipe: np.ndarray, learner: Learner, done: int) -> None:
    draft = checkpoint.with_suffix(".draft.npz")
    arrays = [learner.weights, learner.momentum, learner.squares]
    np.savez(draft, version=INPUTS_VERSION, recipe=recipe, done=done, learner=arrays)
    draft.replace(checkpoint)


def _restore(checkpoint: Path, recipe: np.ndarray, learner: Learner) -> int:
    """Returns how many rounds are done."""
    if not checkpoint.exists():
        return 0
    with np.load(checkpoint, allow_pickle=False) as saved:
        if (
            saved.get("version") != INPUTS_VERSION
            or not np.array_equal(saved["recipe"], recipe)
            or saved["learner"].shape[1:] != learner.weights.shape
        ):
            raise SetupError(
                f"{checkpoint} is from a run with other settings: delete it, or name another folder"
            )
        learner.weights[:], learner.momentum[:], learner.squares[:] = saved["learner"]
        return int(saved["done"])
