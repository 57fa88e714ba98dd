import pytest

from ludo import Game
from tests.cases import BOARD_CASES, CASES, MORE_CASES
from tests.core.playing import moves, play


def outcome(game):
    pawns = str(game.position).partition(" turn:")[0]
    return {"pawns": pawns, "winner": game.winner} if game.is_over else {"pawns": pawns, "turn": game.turn}


def played(game, move):
    game = game.copy()
    game.play(move)
    return game


@pytest.mark.parametrize("case", CASES["rolls"] + BOARD_CASES["rolls"], ids=lambda case: case["name"])
def test_roll(case):
    game = Game.from_position(case["position"], case["rules"])
    game.roll(case["die"])
    assert {str(move): outcome(played(game, move)) for move in game.legal_moves} == case["moves"]
    if not case["moves"]:
        assert outcome(game) == case["then"]


@pytest.mark.parametrize("case", MORE_CASES["cases"], ids=lambda case: case["name"])
def test_play(case):
    game = play(Game.from_position(case["position"], case["rules"]), *map(str, case["play"]))
    assert (str(game.position), sorted(moves(game))) == (case["then"], sorted(case["moves"]))
    assert game.winner == case.get("winner")


def leaves(game, depth):
    """The ways to make so many more rolls, with every move that follows them."""
    if depth == 0 and len(game.hand) <= 1:
        return len(game.legal_moves) or 1
    if game.legal_moves:
        return sum(leaves(played(game, move), depth) for move in game.legal_moves)
    if game.is_over:
        return 1
    count = 0
    for die in range(1, 7):
        rolled = game.copy()
        rolled.roll(die)
        count += leaves(rolled, depth - 1)
    return count


@pytest.mark.parametrize(
    "case",
    CASES["move_trees"] + BOARD_CASES["move_trees"] + MORE_CASES["move_trees"],
    ids=lambda case: case["rules"],
)
def test_move_tree(case):
    game = Game.from_position(case["position"], case["rules"])
    assert [leaves(game, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]
