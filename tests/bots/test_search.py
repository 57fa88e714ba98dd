"""The compiled search, against the same sums written out with the library."""

import numpy as np
import pytest

from ludo import Game
from ludo.bots.network.features import key_of
from ludo.bots.search.compiled import think, thread_workspace
from ludo.bots.search.lookahead import RANKED
from ludo.core.color import COLORS, SEAT
from ludo.core.game import state_of, switches_in


def searched(game, depth):
    _, workspace = think(state_of(game), switches_in(game), 0, depth, True)
    return workspace.chances[RANKED, : switches_in(game).board.seats].copy()


def endings(game):
    if not game.legal_moves:
        return [game]
    after = (Game.from_position(game.after(move), game.rules) for move in game.legal_moves)
    return [end for each in after for end in endings(each)]


def written_out(game, depth):
    colors = COLORS[: switches_in(game).board.seats]
    if game.is_over:
        return np.array([float(color == game.winner) for color in colors])
    if depth < int(game.rules.switches["dice"]) and not game.held:
        return searched(game, 0)
    chances = np.zeros(len(colors))
    for die in range(1, 7):
        rolled = game.copy()
        rolled.roll(die)
        options = endings(rolled)
        best = (
            max(options, key=lambda option: written_out(option, 0)[SEAT[game.turn]])
            if options[1:]
            else options[0]
        )
        chances += written_out(best, depth - 1) / 6
    return chances


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 blue:5,27,54,57 turn:green", "classic"),
        ("red:52,57,57,57 green:48,56,57,57 blue:55,57,57,57 turn:blue", "classic"),
        ("red:0,9,14,30 yellow:0,1,1,36 turn:red sixes:2", "stars"),
        ("red:0,9,14,30 green:0,3,20,41 yellow:57,57,57,57 blue:5,27,54,57 turn:blue", "teams"),
        ("red:0,9 green:3,20 yellow:1,1 blue:5,27 orange:8,50 purple:0,30 turn:purple", "teams,pawns=2"),
        ("red:0,1,14,30 green:0,3,21,42 turn:green", "german"),
        ("red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 turn:green", "danish"),
        ("red:0,9,14,57 green:0,3,20,41 yellow:0,1,1,36 turn:green", "nigerian"),
        ("red:0,9,14,57 green:0,3,20,41 turn:green held:6", "nigerian"),
        ("red:0,9,49,58 green:0,3,20,54 turn:red open:green", "master"),
        ("red:9,49 green:3,54 turn:red open:green", "master,bank_sixes=true,pawns=2"),
    ],
)
def test_looking_ahead_averages_the_best_play_of_every_roll(position, rules, depth):
    game = Game.from_position(position, rules)
    assert searched(game, depth) == pytest.approx(written_out(game, depth), abs=1e-9)


@pytest.mark.parametrize("rules", ["classic", "stars", "teams"])
def test_turning_the_board_turns_the_chances(rules):
    game = Game.from_position("red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 blue:5,27,54,57 turn:red", rules)
    turned = Game.from_position(
        "green:0,9,14,30 yellow:0,3,20,41 blue:0,1,1,36 red:5,27,54,57 turn:green", rules
    )
    assert searched(turned, 2) == pytest.approx(np.roll(searched(game, 2), 1))


def test_the_network_alone_is_close_to_the_table():
    """Sitting side by side takes a race on the ramps out of the table, and changes nothing else."""
    for mine, theirs in [("52,55", "53,54"), ("56,57", "52,52"), ("53,53", "55,57"), ("54,57", "56,57")]:
        opposite, beside = (
            Game.from_position(f"red:{mine},57,57 {color}:{theirs},57,57 turn:red")
            for color in ("yellow", "green")
        )
        assert 0 < abs(searched(beside, 0)[0] - searched(opposite, 0)[0]) < 0.03


def test_what_is_remembered_of_one_position_is_never_given_for_another():
    pawns = "red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36"
    games = [
        Game.from_position(f"{pawns} {rest}", rules)
        for rest, rules in [
            ("turn:red", "classic"),
            ("turn:green", "classic"),
            ("blue:0,0,0,0 turn:red", "classic"),
            ("blue:0,0,0,1 turn:red", "classic"),
            ("blue:0,0,0,1 turn:red", "teams"),
            ("turn:red", "stars"),
            ("turn:red", "blockades=off"),
            ("turn:red", "board=danish"),
            ("turn:red sixes:2", "stars"),
            ("turn:red", "nigerian"),
            ("turn:red", "master"),
            ("turn:red open:green", "master"),
        ]
    ]
    assert len({key_of(state_of(game), switches_in(game)) for game in games}) == len(games)
    remembered = [searched(game, 2).tolist() for game in games * 2][len(games) :]
    for game, chances in zip(games, remembered, strict=True):
        thread_workspace().evaluator.memory_keys[:] = 0
        assert searched(game, 2).tolist() == chances
