import numpy as np
import pytest

from ludo import Game
from ludo.core.boards import BOARDS
from ludo.core.color import COLORS
from ludo.core.game import switches_in
from ludo.training.game_mix import GAME_MIXES
from ludo.training.trainer import STAGES


@pytest.mark.parametrize(
    ("name", "network"), {stage.mix or stage.network: stage.network for stage in STAGES}.items()
)
def test_a_mix_fills_a_round_with_games_that_can_be_played(name, network):
    random = np.random.default_rng(1)
    assert sum(kind.share for kind in GAME_MIXES[name]) == 100
    for kind in GAME_MIXES[name] * 100:
        rules, seated = kind.draw(random)
        game = Game([color for seat, color in enumerate(COLORS) if seated >> seat & 1], rules)
        assert switches_in(game).board.name == (network if network in BOARDS else "cross")
