import pytest

from ludo import Game
from ludo.bots.network.layout import NETWORK_NAMES, network_for
from ludo.core.game import state_of, switches_in


def network_of(game):
    return NETWORK_NAMES[network_for(state_of(game), switches_in(game))]


@pytest.mark.parametrize(
    ("players", "rules", "name"),
    [
        (2, "classic", "duel"),
        (3, "classic", "crowd"),
        (4, "stars", "stars"),
        (2, "quick", "quick"),
        (4, "teams", "teams"),
        (4, "quick,teams=true", "house"),
        (4, "nigerian", "nigerian"),
        (2, "dice=2", "nigerian"),
        (4, "master", "master"),
        (4, "stars,bank_sixes=true", "stars"),
        (6, "quick", "six_arms"),
    ],
)
def test_each_preset_has_its_network(players, rules, name):
    assert network_of(Game(players, rules)) == name


def test_the_race_for_places_after_a_team_has_won_is_not_the_teams_networks():
    position = "red:57 green:3 yellow:57 blue:9 turn:green"
    assert network_of(Game.from_position(position, "teams,pawns=1,play_on=true")) == "house"
