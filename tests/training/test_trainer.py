import runpy
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from ludo import Game, SetupError
from ludo.bots import network
from ludo.bots.workspace import DATA_FOLDER, as_row, new_mind, read_networks, write_networks
from ludo.core.game import state_of
from ludo.core.rules import switches_of
from ludo.training.game_mix import LESSONS
from ludo.training.learning import learn, new_learner, random_weights
from ludo.training.selfplay import new_examples, play_game
from ludo.training.trainer import Course

SCRIPT = Path(__file__).parents[2] / "scripts" / "train.py"


def short_course(folder, report=print, seed=1):
    return Course(folder, report, seed, scale=0.01, examples_per_round=512)


def examples_from(game, count, fading=0.0):
    examples = new_examples(count)
    end = play_game(as_row(state_of(game)), switches_of(game.rules), new_mind(), 1, fading, examples, 0)
    return examples, end


def test_a_target_is_the_mean_over_the_six_rolls():
    examples, _ = examples_from(Game.from_position("red:56,57,57,57 yellow:56,57,57,57 turn:yellow"), 1)
    assert examples.targets[0] == pytest.approx([5 / 9, 0, 4 / 9, 0], abs=0.03)


def test_later_errors_are_credited_to_the_right_seats():
    game = Game(["red", "green", "blue"], "pawns=1", seed=1)
    (near, end), (far, _) = examples_from(game, 2000), examples_from(game, 2000, fading=1.0)
    errors = [np.roll(near.targets[at] - near.guesses[at], near.movers[at]) for at in range(end)]
    assert np.roll(far.targets[0] - far.guesses[0], far.movers[0]) == pytest.approx(sum(errors))


def test_the_gradient_is_that_of_the_cross_entropy():
    position = "red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 blue:5,27,54,57 turn:green"
    examples, _ = examples_from(Game.from_position(position, "stars"), 1)
    target = examples.targets[0] = [0.7, 0.1, 0.2, 0]
    random = np.random.default_rng(1)
    learner = new_learner(random_weights(random))

    def loss():
        learn(learner, examples.inputs, examples.targets, np.arange(1), 0.0)
        return -np.dot(target, np.log(learner.layers[network.OUTPUT, :4]))

    loss()
    weights, gradient = learner.weights.copy(), learner.gradient.copy()
    parts = [
        getattr(network, f"{part}_WEIGHTS") for part in ("FACT", "TRAIT", "GATE", "TRUNK", "HEAD", "OUTPUT")
    ]
    for first, end in pairwise([*parts, len(weights)]):
        nudge = np.zeros_like(weights)
        nudge[first:end] = (0.01 if first == network.GATE_WEIGHTS else 0.0001) * random.normal(
            size=nudge[first:end].shape
        )
        losses = []
        for sign in (1, -1):
            learner.weights[:] = weights + sign * nudge
            losses.append(loss())
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.05), first


def test_a_new_network_learns_what_the_shipped_one_knows():
    examples, end = examples_from(Game(2, seed=5), 512)
    learner = new_learner(random_weights(np.random.default_rng(1)))
    order = np.resize(np.arange(end), 5120)
    errors = [learn(learner, examples.inputs, examples.targets, order, 0.0005) for _ in range(8)]
    assert errors[-1] < errors[0] / 4


def test_a_stopped_run_resumes_to_the_very_same_weights(tmp_path):
    def stop(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        short_course(tmp_path / "stopped", stop).train()
    lines = []
    resumed = short_course(tmp_path / "stopped", lines.append).train()
    assert not any(line.startswith("1-crowd") for line in lines)
    assert np.array_equal(resumed, short_course(tmp_path / "whole").train())
    assert not np.array_equal(resumed, short_course(tmp_path / "other", seed=2).train())
    with pytest.raises(SetupError, match="other settings"):
        short_course(tmp_path / "whole", seed=2).train()


def test_the_script_writes_networks_that_load(tmp_path):
    script = runpy.run_path(str(SCRIPT))
    script["train"](script["Part"].NETWORKS, scale=0, checkpoints=tmp_path, out=tmp_path)
    networks = read_networks(tmp_path)
    assert networks.shape == read_networks(DATA_FOLDER).shape
    assert np.isfinite(networks).all()


def test_networks_survive_their_file(tmp_path):
    write_networks(tmp_path, read_networks(DATA_FOLDER))
    assert np.array_equal(read_networks(tmp_path), read_networks(DATA_FOLDER))


@pytest.mark.parametrize("name", LESSONS)
def test_lessons_fill_a_round_with_games_that_can_be_played(name):
    random = np.random.default_rng(1)
    assert sum(lesson.share for lesson in LESSONS[name]) == 100
    for lesson in LESSONS[name] * 100:
        rules, seated = lesson.draw(random)
        assert not Game(seated.bit_count(), rules).is_over
