import numpy as np
import pytest

from ludo import Game
from ludo.core.boards import BOARDS
from ludo.core.color import COLORS
from ludo.core.game import switches_in
from ludo.training.game_mix import GAME_MIXES


@pytest.mark.parametrize("name", GAME_MIXES)
def test_a_mix_fills_a_round_with_games_that_can_be_played(name):
    random = np.random.default_rng(1)
    assert sum(kind.share for kind in GAME_MIXES[name]) == 100
    for kind in GAME_MIXES[name] * 100:
        rules, seated = kind.draw(random)
        game = Game([color for seat, color in enumerate(COLORS) if seated >> seat & 1], rules)
        assert switches_in(game).board.name == (name if name in BOARDS else "cross")
