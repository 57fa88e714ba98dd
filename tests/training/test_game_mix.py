import numpy as np
import pytest

from ludo import Game
from ludo.training.game_mix import GAME_MIXES


@pytest.mark.parametrize("name", GAME_MIXES)
def test_a_mix_fills_a_round_with_games_that_can_be_played(name):
    random = np.random.default_rng(1)
    assert sum(kind.share for kind in GAME_MIXES[name]) == 100
    for kind in GAME_MIXES[name] * 100:
        rules, seated = kind.draw(random)
        assert not Game(seated.bit_count(), rules).is_over
