import random

import pytest

from ludo import Game
from ludo.bots.fixed import medium_choice
from ludo.compiled.policies import choose_medium
from ludo.core.game import choices_of, state_of, switches_in


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (3, "blockades=loose,must_capture=true"),
        (4, "teams,roll_for_partner=true"),
        (2, "classic"),
        (4, "teams,play_on=true,may_pass=true"),
        (3, "stars,finish=bounce"),
        (4, "quick,play_on=true"),
        (4, "blockades=off,finish=ladder,pawns=3"),
        (4, "german,play_on=true"),
        (4, "danish"),
        (3, "danish,finish=exact"),
        (5, "safe_squares=starts"),
        (6, "stars,teams=true"),
    ],
)
def test_the_tables_choose_as_the_definition_does(players, rules):
    chance = random.Random(1)
    for seed in range(5):
        game = Game(players, rules, seed)
        while not game.is_over:
            game.roll()
            if game.legal_moves:
                state, switches = state_of(game), switches_in(game)
                choices = sum(1 << choice for choice in choices_of(game))
                expected = choose_medium(state, switches, choices, list(state))
                assert medium_choice(state, switches, choices) == expected, str(game.position)
                game.play(chance.choice(game.legal_moves))
