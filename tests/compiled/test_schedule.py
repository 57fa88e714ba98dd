from collections import Counter
from itertools import combinations

import pytest

from ludo import Rules
from ludo.compiled.schedule import bot_seed, scheduled_game, seatings


def first_dice(game):
    game = game.copy()
    dice = []
    for _ in range(20):
        dice.append(game.roll())
        if game.legal_moves:
            game.play(game.legal_moves[0])
    return tuple(dice)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_in_a_deal_each_player_has_each_seat_and_the_first_turn_on_the_same_dice(count):
    dice_of_deals = set()
    for deal in range(30):
        games = [scheduled_game(Rules(), count, 7, deal * count + shift) for shift in range(count)]
        assert len({seat for _, players in games for seat in players.items()}) == count * count
        assert {players[game.turn] for game, players in games} == set(range(count))
        (dice,) = {first_dice(game) for game, _ in games}
        dice_of_deals.add(dice)
    assert len(dice_of_deals) == 30


@pytest.mark.parametrize(("count", "arrangements"), [(2, 2 * 2), (3, 6 * 3), (4, 24 * 4), (5, 120 * 5)])
def test_a_cycle_has_every_order_with_every_first_turn_once(count, arrangements):
    assert list(Counter(seatings(count, Rules())).values()) == [1] * arrangements


def test_six_players_sit_at_every_distance_from_each_other_equally_often():
    cycle = seatings(6, Rules())
    gaps = Counter(
        (pair, (seating.index(pair[0]) - seating.index(pair[1])) % 6)
        for seating in cycle
        for pair in combinations(range(6), 2)
    )
    assert (len(gaps), len(set(gaps.values()))) == (15 * 5, 1)
    assert len(cycle) <= 1024, "an episode's place in the cycle is one draw"


@pytest.mark.parametrize("count", [4, 6])
def test_in_teams_players_half_the_line_up_apart_always_sit_opposite(count):
    half = count // 2
    for seating in seatings(count, Rules("teams")):
        assert [abs(seating[seat] - seating[seat + half]) for seat in range(half)] == [half] * half


def test_no_two_bots_of_a_run_share_a_seed():
    assert len({bot_seed(1, number, player) for number in range(20) for player in range(6)}) == 120
