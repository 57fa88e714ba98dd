"""Short ways to script a game."""

from ludo import Game, bots

ACTION_LIMIT = 100_000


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


def played_out(game, bot="random", seed=0):
    chooser = bots.get(bot, seed)
    for _ in range(ACTION_LIMIT):
        if game.is_over:
            return game
        if game.legal_moves:
            game.play(chooser.choose(game))
        else:
            game.roll()
    raise AssertionError(f"the game did not end: {game!r}")
