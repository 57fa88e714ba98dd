"""Rolls that await a choice of move, as the page is sent them, for unit/moves.test.js."""

import random

import ludo
from ludo.core.boards import BOARDS
from ludo.core.errors import RulesError
from ludo.core.game import switches_in
from ludo.core.rules import VALUES
from ludo.tables.game_views import board_view, geometry_view

# Each under the Danish rules, with a 2 for red.
CASES = {
    "two_captures": "red:0,42,49,55 yellow:0,0,0,25",
    "before_jump": "red:0,0,0,3 yellow:0,0,0,31",
    "after_jump": "red:0,0,0,3 yellow:0,0,0,38",
    "both_stars": "red:0,0,0,3 green:0,0,0,51 yellow:0,0,0,31",
    "globe": "red:0,0,0,7 yellow:0,0,0,35",
    "pair": "red:0,0,0,8 yellow:0,0,36,36",
}
TABLES = [("classic", 4), ("classic", 6), ("german", 4), ("danish", 4), ("nigerian", 4), ("master", 4)]
HOUSE_RULES = [f"{name}={value}" for name in VALUES if name != "board" for value in VALUES[name]]
# Choices are richest with many pawns in play, and each game gives a sample of them.
PER_GAME = 30


def _choice(game):
    moves = board_view(game)["moves"]
    position = f"{game.rules} {game.position}"
    return {"board": switches_in(game).board.name, "position": position, "die": game.die, "moves": moves}


def _choices_in(game, chance):
    met = []
    while not game.is_over and len(met) < 10 * PER_GAME:
        if not game.legal_moves:
            game.roll()
        if len(game.legal_moves) > 1:
            met.append(game.copy())
        if game.legal_moves:
            game.play(chance.choice(game.legal_moves))
    met.sort(key=lambda each: (sum(bool(move.captures) for move in each.legal_moves), chance.random()))
    return [_choice(each) for each in met[-PER_GAME // 2 :] + met[: PER_GAME // 2]]


def _generated():
    """A random game on each board under each value of each house rule that it allows."""
    chance = random.Random(1)
    for preset, players in TABLES:
        for rule in HOUSE_RULES:
            try:
                game = ludo.Game(players, f"{preset},{rule}", seed=chance.randrange(10**6))
            except RulesError:
                continue
            yield from _choices_in(game, chance)


def move_choices():
    cases = {name: ludo.Game.from_position(f"{at} turn:red die:2", "danish") for name, at in CASES.items()}
    return {
        "choices": list(_generated()),
        "cases": {name: _choice(game) for name, game in cases.items()},
        "landmarks": {name: geometry_view(board)["landmarks"] for name, board in BOARDS.items()},
    }
