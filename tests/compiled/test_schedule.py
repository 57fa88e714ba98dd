from collections import Counter

import pytest

from ludo import Rules
from ludo.compiled.schedule import scheduled_game, seatings


def first_dice(game):
    game = game.copy()
    dice = []
    for _ in range(20):
        dice.append(game.roll())
        if game.legal_moves:
            game.play(game.legal_moves[0])
    return tuple(dice)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_in_a_deal_each_player_has_each_seat_and_the_first_turn_on_the_same_dice(count):
    dice_of_deals = set()
    for deal in range(30):
        games = [scheduled_game(Rules(), count, 7, deal * count + shift) for shift in range(count)]
        assert len({seat for _, players in games for seat in players.items()}) == count * count
        assert {players[game.turn] for game, players in games} == set(range(count))
        (dice,) = {first_dice(game) for game, _ in games}
        dice_of_deals.add(dice)
    assert len(dice_of_deals) == 30


@pytest.mark.parametrize(("count", "arrangements"), [(2, 2 * 2), (3, 6 * 3), (4, 24 * 4)])
def test_a_cycle_has_every_order_with_every_first_turn_once(count, arrangements):
    assert list(Counter(seatings(count, Rules())).values()) == [1] * arrangements


def test_in_teams_the_first_and_third_players_always_sit_opposite():
    for seating in seatings(4, Rules("teams")):
        assert {seating.red, seating.yellow} in ({0, 2}, {1, 3})
