"""Short ways to script a game."""

from ludo import Game, bots
from ludo.bots import warming
from ludo.core.game import switches_in


def rolled(pawns, die, rules="classic", turn="red"):
    game = Game.from_position(f"{pawns} turn:{turn}", rules)
    game.roll(die)
    return game


def play(game, *lines):
    """Each line is a die, a move, or both: '6', '0-1', '6 0-1', 'pass'."""
    for word in " ".join(lines).split():
        if word.isdigit():
            game.roll(int(word))
        else:
            game.play(word)
    return game


def moves(game):
    return [str(move) for move in game.legal_moves]


def pawns(game):
    return str(game.position).partition(" turn:")[0]


def compiled_for(game):
    """For tests that think a great deal, and would otherwise work plain while they wait for the compiler."""
    warming.compile_now(switches_in(game).board)
    return game


def played_out(game, bot="random", seed=0):
    chooser = bots.get(bot, seed)
    while not game.is_over:
        if game.legal_moves:
            game.play(chooser.choose(game))
        else:
            game.roll()
    return game
