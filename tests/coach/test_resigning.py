"""The coach in a game where someone has resigned."""

import pytest

from ludo import Game, coach
from ludo.coach.mistakes import Tally
from tests.core.playing import play

THREE = "red:20,40,57,57 green:5,30,57,57 yellow:49,57,57,57 turn:red"


def after_resigning(position, color, rules="classic"):
    game = Game.from_position(position, rules)
    game.resign(color)
    return game


@pytest.mark.parametrize("die", ["", " die:1"])
def test_a_resigner_has_no_chance_even_when_all_but_home(die):
    game = after_resigning(f"red:56,57,57,57 green:40,57,57,57 yellow:0,0,0,3 turn:red{die}", "red")
    chances = coach.win_chances(game)
    assert (chances["red"], sum(chances.values())) == (0, pytest.approx(1, abs=1e-4))
    assert chances["green"] > 0.9
    assert coach.is_approximate(game)


def test_partners_share_a_chance_when_a_third_team_resigns():
    position = "red:9 green:20 yellow:5 blue:30 orange:12 purple:3 turn:red"
    chances = coach.win_chances(after_resigning(position, "red", "teams,pawns=1"))
    assert (chances["red"], chances["blue"]) == (0, 0)
    assert chances["green"] == pytest.approx(chances["orange"])
    assert sum(chances.values()) == pytest.approx(2, abs=1e-4)


def test_a_hint_ranks_just_the_legal_moves_and_counts_the_resigner_out():
    game = after_resigning("red:56,57,57,57 green:5,30,57,57 yellow:0,0,0,3 turn:red die:1", "red")
    assert [(str(option.move), option.chance) for option in coach.hint(game).moves] == [("pass", 0)]
    advice = coach.hint(play(game, "pass 2"))
    assert advice.approximate
    assert advice.moves[0].chance == coach.win_chances(game)["green"] > 0.6


def test_a_resignation_that_ends_the_game_is_neither_luck_nor_a_mistake():
    game = play(Game.from_position("red:20,40,57,57 yellow:49,57,57,57 turn:red"), "3")
    before = coach.review(game)
    game.resign("red")
    review = coach.review(game)
    assert (review.luck, review.decisions, review.approximate) == (before.luck, [], False)
    given_up = before.players["red"].points["result"]
    for color, sign, result in (("red", -1, 0), ("yellow", 1, 100)):
        points = review.players[color].points
        assert (points["resignations"], points["result"]) == (sign * given_up, result)
        assert abs(points["remainder"]) <= 1


def test_moves_made_for_a_resigner_are_nobodys_decisions():
    game = play(after_resigning(THREE, "red"), "2 40-42", "2 5-7")
    review = coach.review(game)
    assert [decision.color for decision in review.decisions] == ["green"]
    assert review.approximate
    assert {row["red"] for row in review.chances} == {0}
    red = review.players["red"].points
    assert red["start"] == -red["resignations"] > 0
    assert (red["dice"], red["own_mistakes"], red["rival_mistakes"], red["remainder"]) == (0, 0, 0, 0)
    assert all(abs(player.points["remainder"]) <= 5 for player in review.players.values())
    tally = Tally()
    tally.add(game, ["red"], "a game")
    assert tally.choices == 0
