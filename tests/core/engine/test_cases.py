import pytest

from ludo import Game
from tests.cases import BOARD_CASES, CASES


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


def leaves(game, depth):
    if depth == 0 or game.is_over:
        return 1
    count = 0
    for die in range(1, 7):
        rolled = game.copy()
        rolled.roll(die)
        if depth == 1:
            count += len(rolled.legal_moves) or 1
            continue
        branches = [played(rolled, move) for move in rolled.legal_moves] or [rolled]
        count += sum(leaves(branch, depth - 1) for branch in branches)
    return count


@pytest.mark.parametrize(
    "case", CASES["move_trees"] + BOARD_CASES["move_trees"], ids=lambda case: case["rules"]
)
def test_move_tree(case):
    game = Game.from_position(case["position"], case["rules"])
    assert [leaves(game, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]
