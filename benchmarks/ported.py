"""Bots written for ludopy, each against three random players: in ludopy, and here through `from_ludopy`.

It needs: pip install ludopy
"""

import math
import random
from collections.abc import Callable
from functools import partial

import ludopy
import numpy as np
import typer

from ludo import Game, bots

Choose = Callable[..., int]


def first_piece(dice, move_pieces, player_pieces, enemy_pieces):
    """It stays with one piece, so it checks that pieces keep their numbers."""
    return move_pieces[0]


def hunter(dice, move_pieces, player_pieces, enemy_pieces):
    """It finds its enemies with ludopy's own geometry, so it checks their order and steps."""

    def worth(piece):
        step = player_pieces[piece]
        landing = step + dice if step else 1
        _, met = ludopy.player.get_enemy_at_pos(landing, enemy_pieces)
        is_guarded = len(met) > 1 or (met and landing in (9, 14, 22, 27, 35, 40, 48))
        is_star = landing in ludopy.player.STAR_INDEXS
        return (not is_guarded, bool(met), step == 0, step < 52, is_star, step)

    return max(move_pieces, key=worth)


def wins_in_ludopy(choose: Choose, number: int) -> bool:
    game, seat, is_won = ludopy.Game(), number % 4, False
    while not is_won:
        (dice, movable, own, enemies, *_), player = game.get_observation()
        if not len(movable):
            piece = -1
        else:
            piece = choose(dice, movable, own, enemies) if player == seat else random.choice(movable)
        *_, is_won = game.answer_observation(piece)
    return game.get_winner_of_game() == seat


def wins_here(rules: str, choose: Choose, number: int) -> bool:
    """Its rivals pick among pieces, as in ludopy. The built-in `random` picks among moves."""
    game = Game(4, rules, seed=number)
    color, bot = game.players[number % 4], bots.from_ludopy(choose)
    while not game.is_over:
        game.roll()
        if moves := game.legal_moves:
            steps = game.position.pawns[game.turn]
            by_piece = [move for move in moves for step in steps if step == move.start]
            game.play(bot.choose(game) if game.turn == color else random.choice(by_piece))
    return game.winner == color


def main(games: int = 2000) -> None:
    random.seed(1)
    np.random.seed(1)
    # ludopy gives three tries in the first round only, which is nearer to one try than to the Danish three.
    here = {f"under {rules}": partial(wins_here, rules) for rules in ("danish", "danish,entry_tries=1")}
    for choose in (first_piece, hunter):
        for place, wins in {"in ludopy": wins_in_ludopy, **here}.items():
            rate = sum(wins(choose, number) for number in range(games)) / games
            margin = 1.96 * math.sqrt(rate * (1 - rate) / games)
            print(f"{choose.__name__} {place}: {rate:.1%} ± {margin:.1%} of {games:,} games", flush=True)


if __name__ == "__main__":
    typer.run(main)
