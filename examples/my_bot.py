"""A bot in ten lines. Run this file, or: ludo arena examples/my_bot.py:MyBot medium"""

from ludo import arena


class MyBot:
    """Captures if it can, else brings a pawn out, else moves the pawn that is furthest on."""

    def choose(self, game):
        moves = [move for move in game.legal_moves if not move.is_pass]
        return max(moves, key=lambda move: (len(move.captures), move.start == 0, move.start))


if __name__ == "__main__":
    print(arena.run([MyBot, "medium"], games=500, seed=1))
