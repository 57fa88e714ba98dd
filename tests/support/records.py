"""Records of any length."""

from functools import cache

from ludo import Game, bots


@cache
def endless_record(rolls: int) -> str:
    """A real game's moves, kept from ending: a pawn that would finish is given a roll that bounces."""
    game, bot = Game(4, "finish=bounce", seed=1), bots.get("random", seed=1)
    for _ in range(rolls):
        trial = game.copy()
        die = trial.roll()
        steps = game.position.pawns[game.turn]
        game.roll(next(face for face in (die, 1, 2, 3, 4, 5, 6) if 57 - face not in steps))
        if game.legal_moves:
            game.play(bot.choose(game))
    return game.record()
