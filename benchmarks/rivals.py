"""Other Ludo engines, each playing one game between four random players and counting its rolls.

They are installed from PyPI for `speed.py` alone: pip install ludopy ludo-king-engine open_spiel
"""

import random
from collections.abc import Callable


def ludopy_game() -> Callable[[], int]:
    import ludopy

    def play() -> int:
        game = ludopy.Game()
        rolls, is_won = 0, False
        while not is_won:
            (_, movable, *_), _ = game.get_observation()
            *_, is_won = game.answer_observation(random.choice(movable) if len(movable) else -1)
            rolls += 1
        return rolls

    return play


def ludo_king_game() -> Callable[[], int]:
    """Not its own play_game, which rolls again when there is no move instead of passing the turn."""
    from ludo_engine.core.game import LudoGame
    from ludo_engine.core.player import PlayerColor

    def play() -> int:
        game = LudoGame(list(PlayerColor))
        rolls = 0
        while not game.game_over:
            player, die = game.get_current_player(), game.roll_dice()
            moves = game.get_valid_moves(player, die)
            if not (moves and game.execute_move(player, random.choice(moves).token_id, die).extra_turn):
                game.next_turn()
            rolls += 1
        return rolls

    return play


def maedn_game() -> Callable[[], int]:
    """The whole game runs in C++, bots included."""
    import pyspiel

    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, random.getrandbits(31))
        # Each roll is answered by one action, which may be a pass.
        return state.move_number() // 2

    return play
