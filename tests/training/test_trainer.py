import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from ludo import SetupError
from ludo.bots.network.features import INPUTS_VERSION
from ludo.bots.network.layout import DATA_FOLDER, NETWORK_NAMES, read_weights
from ludo.bots.search.compiled import weights_from
from ludo.training.trainer import STAGES, Trainer

SCRIPT = Path(__file__).parents[2] / "scripts" / "train.py"


@pytest.fixture(autouse=True)
def first_stages_only(monkeypatch):
    """Each further board would be compiled anew."""
    monkeypatch.setattr("ludo.training.trainer.STAGES", STAGES[:3])


def are_same(networks, others):
    return all(np.array_equal(networks[name], others[name]) for name in networks)


def test_the_stages_train_every_network_each_from_one_trained_before():
    assert {stage.network for stage in STAGES} == set(NETWORK_NAMES)
    for number, stage in enumerate(STAGES):
        assert stage.source in (None, *(earlier.network for earlier in STAGES[:number]))


def brief_trainer(folder, report=print, seed=1):
    return Trainer(folder, report, seed, scale=0.01, examples_per_round=512)


def test_a_stopped_run_resumes_to_the_very_same_weights(tmp_path):
    def stop(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        brief_trainer(tmp_path / "stopped", stop).train()
    lines = []
    resumed = brief_trainer(tmp_path / "stopped", lines.append).train()
    assert not any(line.startswith("1-crowd") for line in lines)
    assert are_same(resumed, brief_trainer(tmp_path / "whole").train())
    assert not are_same(resumed, brief_trainer(tmp_path / "other", seed=2).train())
    with pytest.raises(SetupError, match="other settings"):
        brief_trainer(tmp_path / "whole", seed=2).train()


def test_a_checkpoint_from_other_inputs_is_not_resumed(tmp_path, monkeypatch):
    brief_trainer(tmp_path).train()
    monkeypatch.setattr("ludo.training.trainer.INPUTS_VERSION", INPUTS_VERSION + 1)
    with pytest.raises(SetupError, match="other settings"):
        brief_trainer(tmp_path).train()


def test_the_script_writes_networks_that_load(tmp_path, monkeypatch):
    script = runpy.run_path(str(SCRIPT))
    monkeypatch.setitem(script["train"].__globals__, "Trainer", partial(Trainer, examples_per_round=512))
    script["train"](script["Part"].NETWORKS, scale=0, checkpoints=tmp_path, out=tmp_path)
    for stage in STAGES[:3]:
        assert np.isfinite(weights_from(read_weights(tmp_path, stage.network))).all()


def test_a_stage_alone_goes_on_from_the_packages_network(tmp_path, monkeypatch):
    quick = next(stage for stage in STAGES if stage.network == "quick")
    monkeypatch.setattr("ludo.training.trainer.STAGES", (STAGES[0], quick))
    networks = brief_trainer(tmp_path / "one").train(only=[2])
    source = weights_from(read_weights(DATA_FOLDER, quick.source))
    assert list(networks) == ["quick"]
    assert 0 < np.median(abs(networks["quick"] - source)) < 0.01
    assert are_same(networks, brief_trainer(tmp_path / "again").train(only=[2]))
    with pytest.raises(SetupError, match="there is no 3"):
        brief_trainer(tmp_path).train(only=[3])
