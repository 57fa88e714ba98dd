"""Trains the networks, stage by stage, in rounds of self-play and learning.

Each round has its own seed and a checkpoint holds the learner's whole state, so a run that was stopped
and resumed makes the very same weights as one that was not.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ludo.bots.network.features import INPUTS_VERSION
from ludo.bots.network.layout import NETWORK_NAMES, WEIGHT_ROWS
from ludo.bots.network.vectors import Floats, aligned_zeros
from ludo.bots.search.compiled import as_row, new_workspace
from ludo.bots.search.lookahead import Workspace
from ludo.core.color import COLORS
from ludo.core.engine.state import STATE_SIZE, set_up
from ludo.core.errors import SetupError
from ludo.core.rules import switches_of
from ludo.training.game_mix import GAME_MIXES
from ludo.training.learning import Learner, learn, new_learner, random_weights
from ludo.training.selfplay import Examples, new_examples, play_game


class Stage(NamedTuple):
    network: str
    rounds: int
    rate: float  # at first; it falls to nothing
    fading: float  # TD's λ at first; it falls to _LAST_FADING
    source: str | None  # the network that it begins from, or None for random weights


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
)
_LAST_FADING = 0.8
_WARM_UP_ROUNDS = 5
_ROUNDS_PER_CHECKPOINT = 20


@dataclass(frozen=True)
class Trainer:
    folder: Path  # for checkpoints
    report: Callable[[str], None]
    seed: int = 1
    scale: float = 1.0  # of the number of rounds
    examples_per_round: int = 1 << 16

    def train(self) -> dict[str, Floats]:
        """All the networks, by name."""
        self.folder.mkdir(parents=True, exist_ok=True)
        networks: dict[str, Floats] = {}
        for number, stage in enumerate(STAGES, 1):
            weights = random_weights(np.random.default_rng(self.seed))
            if stage.source:
                weights[:] = networks[stage.source]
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
            games = _practise(stage.network, workspace, random, fading, examples)
            rate = stage.rate * min(done / _WARM_UP_ROUNDS, 1) * left * left
            order = random.permutation(self.examples_per_round)
            error = learn(learner, examples.inputs, examples.targets, order, rate)
            if done % _ROUNDS_PER_CHECKPOINT == 0 or done == rounds:
                _save(checkpoint, recipe, learner, done)
                minutes = (time.monotonic() - began) / (done - first) * (rounds - done) / 60
                self.report(
                    f"{name}: round {done}/{rounds}, {games} games, error {error:.4f}, {minutes:.0f} min left"
                )


def _practise(
    name: str, workspace: Workspace, random: np.random.Generator, fading: float, examples: Examples
) -> int:
    """Fill `examples` afresh. Returns how many games that took."""
    games = filled = shares = 0
    for kind in GAME_MIXES[name]:
        shares += kind.share
        end = len(examples.movers) * shares // 100
        room = Examples(*(array[:end] for array in examples))  # type: ignore[arg-type]
        while filled < end:
            rules, seated = kind.draw(random)
            seats = [seat for seat in range(len(COLORS)) if seated >> seat & 1]
            first_seat, switches = random.choice(seats), switches_of(rules, [COLORS[seat] for seat in seats])
            start = [0] * STATE_SIZE
            set_up(start, switches, seated, int(first_seat))
            seed = int(random.integers(1 << 62))
            filled = play_game(as_row(start), switches, workspace, seed, fading, room, filled)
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
